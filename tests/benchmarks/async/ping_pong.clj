(ns async.ping-pong
  "Two go blocks pass a number to and fro over unbuffered channels."
  (:require [bench.harness :as harness]
            [clojure.core.async :as a :refer [<! <!! >! chan go-loop]]))

(defn run [n]
  (let [ping (chan) pong (chan)]
    (go-loop []
      (when-some [ball (<! ping)]
        (>! pong (inc ball))
        (recur)))
    (<!! (go-loop [ball 0]
           (if (< ball n)
             (do (>! ping ball) (recur (<! pong)))
             (do (a/close! ping) ball))))))

(defn -main [& args]
  (harness/main run 100000 args))
