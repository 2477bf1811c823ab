(ns ecosystem.parked-blocks
  "Parked go blocks are small, and hold only what they still need.
  The JVM's keep their dead locals, so run it without the cap to generate the output."
  (:require [clojure.core.async :as a :refer [<! <!! >! >!! chan go go-loop]]))

(defn megabytes [n] (map (fn [_] (byte-array 1000000)) (take n (iterate inc 0))))

(defn many []
  (let [inboxes (vec (repeatedly 30000 chan))
        results (mapv (fn [inbox] (go (inc (<! inbox)))) inboxes)]
    (dotimes [i (count inboxes)] (>!! (inboxes i) i))
    (prn (transduce (map <!!) + results))))

(defn captured-head []
  (let [out (chan)
        items (megabytes 200)]
    (go (doseq [item items] (>! out item)) (a/close! out))
    (prn (<!! (a/reduce #(+ %1 (count %2)) 0 out)))))

(defn dead-locals []
  (let [gate (a/promise-chan)
        start (fn [] (let [inbox (chan)
                           block (go (let [large (<! inbox) size (count large)] (<! inbox) (+ size (<! gate))))]
                       (>!! inbox (byte-array 1000000))
                       (>!! inbox :next)
                       block))
        blocks (vec (repeatedly 200 start))]
    (>!! gate 1)
    (prn (transduce (map <!!) + blocks))))

(defn abandoned []
  (dotimes [_ 200]
    (let [started (chan)]
      (go (let [large (byte-array 1000000)] (>! started true) (<! (chan)) (count large)))
      (<!! started)))
  (prn :collected))

(defn withdrawn []
  (let [idle (chan) ready (doto (a/promise-chan) (>!! 1))]
    (prn (<!! (go-loop [i 0] (if (< i 20000) (recur (+ i (first (a/alts! [idle (go (<! ready))])))) i))))))

(defn -main [& _]
  (many)
  (captured-head)
  (dead-locals)
  (abandoned)
  (withdrawn))
