(ns more.memoize
  "Calls a function through the LRU and FIFO caches of core.memoize and core.cache."
  (:require [bench.harness :as harness]
            [clojure.core.memoize :as memo]))

(defn run [n]
  (let [recent (memo/lru (fn [x y] (* x y)) :lru/threshold 200)
        oldest (memo/fifo (fn [x] (str x)) :fifo/threshold 50)]
    (reduce + (for [i (range n)]
                (+ (recent (mod (* i i) 307) 3) (count (oldest (mod (* i i) 127))))))))

(defn -main [& args]
  (harness/main run 60000 args))
