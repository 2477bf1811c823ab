(ns async.parked
  "Parks go blocks, each on a channel of its own, and then wakes them all."
  (:require [bench.harness :as harness]
            [clojure.core.async :as a :refer [<! <!! chan go]]))

(defn run [n]
  (let [inboxes (vec (repeatedly n chan))
        started (java.util.concurrent.CountDownLatch. n)
        results (mapv (fn [inbox] (go (.countDown started) (inc (<! inbox)))) inboxes)]
    (.await started)
    (dotimes [i n] (a/put! (inboxes i) i))
    (transduce (map <!!) + results)))

(defn -main [& args]
  (harness/main run 1000000 args))
