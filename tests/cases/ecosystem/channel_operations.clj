(ns ecosystem.channel-operations
  "Channels and what is built on them, with ports, handlers and buffers of the program's own."
  (:require [clojure.core.async :as a :refer [<! <!! >! >!! alts! alts!! chan close! go go-loop offer! poll! put!]]
            [clojure.core.async.impl.channels :as channels]
            [clojure.core.async.impl.protocols :as impl])
  (:import (clojure.core.async.impl.channels ManyToManyChannel)
           (java.util.concurrent CountDownLatch)))

(defn drain [ch] (<!! (a/into [] ch)))
(defn filled [ch items] (doseq [item items] (put! ch item)) (close! ch) ch)
(defmacro failure [& body] `(try ~@body (catch Throwable e# [(class e#) (ex-message e#)])))

(deftype Stack [items]
  impl/Buffer
  (full? [_] (>= (count @items) 3))
  (remove! [_] (peek (first (swap-vals! items pop))))
  (add!* [this item] (swap! items conj item) this)
  (close-buf! [_])
  clojure.lang.Counted
  (count [_] (count @items)))

(defprotocol Described (describe [x]))
(extend-protocol Described
  clojure.core.async.impl.protocols.Channel (describe [_] :channel)
  Object (describe [_] :other))

(defn buffers []
  (doseq [buffer [(a/buffer 2) (a/dropping-buffer 2) (a/sliding-buffer 2) (Stack. (atom []))]]
    (let [ch (filled (chan buffer) (range 6))]
      (prn (a/unblocking-buffer? buffer) (count buffer) (count (.puts ch)) (drain ch))))
  (let [ch (chan 1)] (prn (poll! ch) (offer! ch false) (offer! ch 2) (poll! ch) (close! ch) (offer! ch 3) (>!! ch 4)))
  (let [kept (a/promise-chan (filter odd?)) broken (doto (a/promise-chan) close!) waiting (go (<! kept))]
    (prn (mapv #(>!! kept %) [2 3 5]) (<!! waiting) (<!! kept) (<!! broken)))
  (prn (describe (chan)) (describe 1) (instance? ManyToManyChannel (go)) (satisfies? impl/ReadPort (a/timeout 1))))

(defn transducers []
  (prn (drain (filled (chan 1 (mapcat #(repeat % %))) [1 0 3 2])))
  (prn (drain (filled (chan 1 (partition-all 2)) (range 5))))
  (let [ch (chan 1 (take 2))] (prn (mapv #(put! ch %) (range 4)) (drain ch) (impl/closed? ch)))
  (prn (drain (filled (chan 4 (map #(/ 6 %)) (fn [_] :bad)) [1 0 2])))
  (let [self (promise) ch (chan 4 (map #(/ 6 %)) (fn [_] (close! @self)))]
    (deliver self ch)
    (prn (mapv #(>!! ch %) [1 0 2]) (drain ch))))

(defn mistakes []
  (prn (failure (<! (chan))) (failure (>! (chan) 1)) (failure (alts! [(chan)])))
  (prn (failure (>!! (chan) nil)) (failure (chan 0)) (failure (chan nil (map inc))) (failure (alts!! [])))
  (prn (first (failure (<!! nil))))
  (let [ch (chan)] (dotimes [i 1024] (put! ch i)) (prn (failure (put! ch :more)) (<!! ch) (put! ch :more)))
  (let [ch (chan)] (dotimes [_ 1024] (a/take! ch identity)) (prn (failure (<!! ch))))
  (let [idle (chan)] (prn (count (for [i (range 3000)] (alts!! [idle (go i)] :priority true)))))
  (let [reported (chan 2)]
    (Thread/setDefaultUncaughtExceptionHandler
     (reify Thread$UncaughtExceptionHandler (uncaughtException [_ _ e] (put! reported (ex-message e)))))
    (prn (<!! (go (<! (a/timeout 1)) (throw (ex-info "in go" {})))) (<!! reported))
    (prn (<!! (a/thread (throw (ex-info "in thread" {})))) (<!! reported))
    (prn (drain (filled (chan 2 (map #(/ 6 %))) [0 3])) (<!! reported))
    (Thread/setDefaultUncaughtExceptionHandler nil)))

(defn choices []
  (let [one (filled (chan 1) [1]) two (filled (chan 1) [2]) room (chan 1)]
    (prn (first (alts!! [two one] :priority true)) (alts!! [(chan)] :default 0) (first (alts!! [(chan) [room 3]]))
         (a/alt!! [(chan) room] ([v ch] [v (= ch room)]) (a/timeout 60000) :late)))
  (let [left (doto (a/promise-chan) (put! :left)) right (doto (a/promise-chan) (put! :right))]
    (prn (into (sorted-set) (repeatedly 200 #(first (alts!! [left right]))))))
  (let [source (chan) own (reify impl/ReadPort (take! [_ handler] (impl/take! source handler)))
        chosen (go (let [[v port] (alts! [(chan) own])] [v (= port own) (<! own)]))]
    (prn (>!! source 1) (>!! source 2) (<!! chosen)))
  (prn (<!! (reify impl/ReadPort (take! [_ _] (channels/box :boxed))))))

(defn combinators []
  (let [numbers #(a/to-chan! (range %))]
    (prn (drain (a/take 3 (numbers 9))) (sort (drain (a/merge [(numbers 2) (numbers 3)])))
         (drain (a/map + [(numbers 3) (numbers 9)])) (mapv drain (a/split odd? (numbers 5) 9 9))
         (<!! (a/transduce (take 3) + 0 (a/to-chan!! (range)))))
    (prn (drain (a/map< inc (numbers 3))) (drain (a/remove< odd? (numbers 5))) (drain (a/mapcat< range (numbers 4)))
         (drain (a/partition 2 (numbers 5))) (drain (a/partition-by #(< % 2) (numbers 4)))
         (drain (a/unique (a/to-chan! [1 1 false false 1]))))
    (doseq [run [a/pipeline a/pipeline-blocking] :let [out (chan)]]
      (run 3 out (mapcat #(repeat 2 (/ 6 %))) (numbers 4) true (constantly :bad))
      (prn (drain out)))
    (let [out (chan)]
      (a/pipeline-async 3 out
                        (fn [n results] (go (<! (a/timeout (- 30 (* 10 n)))) (a/onto-chan! results [n n])))
                        (numbers 3))
      (prn (drain out))))
  (let [source (chan) copies (a/mult source) taps (mapv #(a/into [] (a/tap copies (chan %))) [nil 1 5])]
    (a/tap copies (doto (chan) close!))
    (a/onto-chan! source (range 4))
    (prn (mapv <!! taps)))
  (let [source (chan) topics (a/pub source #(mod % 3)) subs (mapv #(a/into [] (a/sub topics % (chan))) [0 1 1])]
    (a/onto-chan! source (range 8))
    (prn (mapv <!! subs)))
  (let [out (chan) mixed (a/mix out) heard (chan) muted (chan) paused (filled (chan 1) [:held])]
    (a/toggle mixed {heard {} muted {:mute true} paused {:pause true}})
    (prn (>!! muted :lost) (>!! heard :heard) (<!! out)
         (do (a/toggle mixed {paused {:solo true :pause false}}) (<!! out)))))

(defn races
  "Each number is put once, through whichever channel takes it first, and must be taken once."
  []
  (let [ports [(chan) (chan 1) (chan 3 (map identity))]
        each 500
        offers (fn [n] (mapv #(vector % n) ports))
        numbers (fn [k] (range (* k each) (* (inc k) each)))
        writers [(go (doseq [n (numbers 0)] (alts! (offers n))))
                 (go (doseq [n (numbers 1)] (>! (ports (mod n 3)) n)))
                 (a/thread (doseq [n (numbers 2)] (alts!! (offers n))))
                 (a/thread (doseq [n (numbers 3)] (alts!! (update (offers n) 0 update 0 #(a/map> identity %)))))]
        readers [(a/into [] (a/merge ports)) (a/into [] (a/merge ports)) (a/into [] (ports 0))
                 (a/thread (into [] (take-while some?) (repeatedly #(<!! (ports 1)))))]]
    (run! <!! writers)
    (run! close! ports)
    (prn (= (range (* 4 each)) (sort (mapcat <!! readers))))))

(defn threads []
  (let [arrived (CountDownLatch. 8)]
    (prn (mapv <!! (mapv (fn [n] (go (.countDown arrived) (.await arrived) n)) (range 8)))))
  (prn (<!! (go (.isDaemon (Thread/currentThread)))) (<!! (a/thread (.isDaemon (Thread/currentThread)))))
  (let [began (System/nanoTime)] (<!! (a/timeout 30)) (prn (> (- (System/nanoTime) began) 25e6)))
  ;; The process ends all the same.
  (go-loop [] (<! (a/timeout 5)) (recur))
  (a/thread (<!! (chan))))

(defn -main [& _]
  (buffers)
  (transducers)
  (mistakes)
  (choices)
  (combinators)
  (races)
  (threads))
