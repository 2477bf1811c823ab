(ns async.transducing
  "Items go through three buffered channels with transducers."
  (:require [bench.harness :as harness]
            [clojure.core.async :as a :refer [<!! chan]]))

(defn run [n]
  (-> (a/to-chan! (range n))
      (a/pipe (chan 64 (map inc)))
      (a/pipe (chan 64 (filter even?)))
      (a/pipe (chan 64 (partition-all 10)))
      (->> (a/reduce #(reduce + %1 %2) 0))
      <!!))

(defn -main [& args]
  (harness/main run 500000 args))
