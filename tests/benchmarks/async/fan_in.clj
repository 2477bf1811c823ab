(ns async.fan-in
  "A hundred go blocks put on one buffered channel."
  (:require [bench.harness :as harness]
            [clojure.core.async :as a :refer [<! <!! >! chan go]]))

(defn run [n]
  (let [sink (chan 16)
        producers (mapv (fn [_] (go (dotimes [i (quot n 100)] (>! sink i)))) (range 100))]
    (go (doseq [producer producers] (<! producer))
        (a/close! sink))
    (<!! (a/reduce + 0 sink))))

(defn -main [& args]
  (harness/main run 200000 args))
