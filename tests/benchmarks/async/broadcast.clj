(ns async.broadcast
  "A mult copies items to four taps, one of which publishes them to four subscribers."
  (:require [bench.harness :as harness]
            [clojure.core.async :as a :refer [<!! chan]]))

(defn run [n]
  (let [source (chan)
        copies (a/mult source)
        topics (a/pub (a/tap copies (chan)) #(mod % 4))
        outputs (concat (repeatedly 3 #(a/tap copies (chan 8))) (map #(a/sub topics % (chan 8)) (range 4)))
        sums (mapv #(a/reduce + 0 %) outputs)]
    (a/onto-chan! source (range n))
    (mapv <!! sums)))

(defn -main [& args]
  (harness/main run 30000 args))
