(ns async.alts
  "One go block takes from whichever of four producers is ready, with a fresh timeout each time."
  (:require [bench.harness :as harness]
            [clojure.core.async :as a :refer [<!! >! alts! chan go]]))

(defn run [n]
  (let [sources (vec (repeatedly 4 chan))]
    (doseq [source sources]
      (go (dotimes [i (quot n 4)] (>! source i))))
    (<!! (go (loop [left (* 4 (quot n 4)) sum 0]
               (if (pos? left)
                 (recur (dec left) (+ sum (long (first (alts! (conj sources (a/timeout 10000)))))))
                 sum))))))

(defn -main [& args]
  (harness/main run 100000 args))
