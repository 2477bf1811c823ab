(ns libraries.core-async
  "What depends on the jar: the behaviour of its release, and a namespace that Kiln does not supply."
  (:require [clojure.core.async :as a :refer [<!! >!! chan]]
            [clojure.core.async.lab :as lab]))

(defn -main [& _]
  (let [putter (Thread/currentThread) ch (chan) on-putter? (promise)]
    (a/take! ch (fn [_] (deliver on-putter? (= putter (Thread/currentThread)))))
    (>!! ch 1)
    (prn @on-putter?))
  (prn (try (a/alts!! [[(chan) nil]]) (catch Throwable thrown (class thrown))))
  (let [left (chan 2) right (chan 2)]
    (prn (>!! (lab/broadcast left right) :both) (<!! left) (<!! right)))
  (let [joined (lab/multiplex (a/to-chan! [1 2]) (a/to-chan! [3]))]
    (prn (sort (repeatedly 3 #(<!! joined))))))
