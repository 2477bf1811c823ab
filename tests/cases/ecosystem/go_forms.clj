(ns ecosystem.go-forms
  "Every special form around a parking call. Each block runs with ready ports, and with some that make it park."
  (:require [clojure.core.async :as a :refer [<! <!! >! alt! alts! chan go go-loop]]
            [clojure.core.async.impl.dispatch :as dispatch]
            [clojure.core.async.impl.protocols :as impl]))

(defn ready [value]
  (doto (chan 1) (cond-> (some? value) (a/put! value)) a/close!))

(defn late [value]
  (reify impl/ReadPort
    (take! [_ handler]
      (.lock ^java.util.concurrent.locks.Lock handler)
      (let [callback (impl/commit handler)]
        (.unlock ^java.util.concurrent.locks.Lock handler)
        (dispatch/run #(callback value))
        nil))))

(defmacro show
  "Prints the result and the notes of a go block. In body, (of x) is a port that gives x, and (note x) records x."
  [label & body]
  `(let [run# (fn [~'of]
                (let [notes# (atom [])
                      ~'note (fn [x#] (swap! notes# conj x#) x#)
                      result# (<!! (go ~@body))]
                  [result# @notes#]))
         results# (mapv run# [ready late])]
     (prn ~label (first results#) (apply = results#))))

(def ^:dynamic *level* :root)
(defmacro local-names [] (list 'quote (filterv #(contains? &env %) '[a b c missing])))
(defmacro take-twice [port] `[(<! ~port) (<! ~port)])
(defn scaled ^double [^long n ^double by] (* n by))
(defrecord Pair [left right])
(defprotocol Job (start [job port]))
(deftype Adder [^long base]
  Job
  (start [_ port] (go (+ base (<! port) base))))

(defn bindings-and-branches []
  (show :plain 1 2 3)
  (show :empty)
  (show :let (let [a (<! (of 1)) b (inc a) a (<! (of (* b 10))) [c & more] (<! (of [a b 3]))] [a b c more]))
  (show :nested-let (+ (let [a (<! (of 1))] (let [b (<! (of 2))] (+ a b))) (let [a (<! (of 30))] a)))
  (show :do (note 1) (<! (of 2)) (note 3) (do (<! (of 4)) (note 5)) (<! (of 6)))
  (show :nil-and-false (let [a (<! (of nil)) b (<! (of false)) c (<! (of 0))] [a b c]))
  (show :if (loop [tests [true false nil 0] results []]
              (if-let [[test & others] (seq tests)]
                (recur others (conj results
                                    (if (<! (of (note test))) (<! (of :then)) (<! (of :else)))
                                    (if (note test) :then (<! (of :else)))
                                    (if (note test) (<! (of :then)) :else)))
                results)))
  (show :and-or [(and (<! (of 1)) (<! (of false)) (note :not)) (or (<! (of nil)) (<! (of 2)) (note :not))])
  (show :case (doseq [x [1 :k "s" [1] 'other]]
                (note (case (<! (of x)) 1 (<! (of :one)) (:k :j) :keyword "s" (do (<! (of 0)) (<! (of :string)))
                            [1] :vector (<! (of :default))))))
  (show :case-miss (try (case (<! (of 9)) 1 (<! (of 1))) (catch IllegalArgumentException e (ex-message e))))
  (show :condp (condp = (<! (of 2)) (<! (of 1)) :one (<! (of 2)) :two :other))
  (show :letfn (let [step (<! (of 1))
                     [even odd] (letfn [(even [n] (or (zero? n) (odd (- n step))))
                                        (odd [n] (and (pos? n) (even (- n step))))]
                                  [even odd])]
                 [(even (<! (of 10))) (odd (<! (of 10)))])))

(defn loops []
  (show :loop (loop [i 0 sum 0] (if (< i 5) (recur (inc i) (+ sum (<! (of i)))) sum)))
  (show :initial (loop [a (note 1) b (<! (of (inc a))) f (fn [] [a b]) n 0]
                   (if (< n 2) (recur b a f (inc n)) [a b (f)])))
  (show :swap (loop [a 1 b 2 n 0] (if (< n 3) (recur (<! (of b)) (<! (of a)) (inc n)) [a b])))
  (show :nested (dotimes [i 3] (<! (of i)) (dotimes [j i] (note [i (<! (of j))])) (note (<! (of :end)))))
  (show :some-turns (loop [i 0]
                      (cond (= i 6) :done (odd? i) (recur (inc i)) :else (do (note (<! (of i))) (recur (inc i))))))
  (show :inner-plain (loop [i 0] (when (< i 2) (note (loop [j (<! (of 3)) p 1] (if (pos? j) (recur (dec j) (* p j)) p)))
                                   (recur (inc i)))))
  (show :operand (+ 100 (loop [i 0] (if (< (<! (of i)) 3) (recur (inc i)) i)) (<! (of 1000))))
  (show :doseq (doseq [x (range 40) :when (zero? (mod x 17)) y (<! (of [:a :b])) :let [z (<! (of x))]] (note [z y])))
  (show :while (let [n (atom 3)] (while (pos? (<! (of @n))) (note (swap! n dec)))))
  (show :closures (mapv #(%) (loop [i 0 fs []]
                               (if (< i 3) (let [x (<! (of i))] (recur (inc i) (conj fs #(+ x i)))) fs))))
  (show :long (loop [i 0] (if (< i 3000) (recur (inc (long (<! (of i))))) i))))

(defn exceptions []
  (show :finally (try (note (<! (of 1))) (<! (of 2)) (finally (note :finally))))
  (show :catch (let [a (note 1)] (try (<! (of 0)) (/ a (<! (of 0))) (catch ArithmeticException e [a (ex-message e)]))))
  (show :in-catch (doseq [thrown [(ex-info "info" {}) (IllegalStateException. "state") (Error. "error") nil]]
                    (note (try (some-> (<! (of thrown)) throw) :none
                               (catch clojure.lang.ExceptionInfo e [(<! (of :info)) (ex-message e)])
                               (catch RuntimeException e (ex-message e))
                               (catch Throwable e (<! (of 0)) (.getMessage e))
                               (finally (note :finally))))))
  (show :in-finally (try (note :body) (finally (note (<! (of :finally))))))
  (show :through-finally (try (try (throw (ex-info "first" {})) (finally (note (<! (of :finally)))))
                              (catch Exception e (ex-message e))))
  (show :from-catch (try (try (throw (ex-info "first" {}))
                              (catch Exception e (throw (ex-info (<! (of "second")) {} e)))
                              (finally (note (<! (of :finally)))))
                         (catch Exception e [(ex-message e) (ex-message (ex-cause e))])))
  (show :from-finally (try (try 1 (finally (throw (<! (of (ex-info "late" {})))))) (catch Exception e (ex-message e))))
  (show :in-loop (loop [i 2]
                   (when (>= i 0) (note (try (/ 6 (<! (of i))) (catch Exception _ (<! (of :bad))))) (recur (dec i)))))
  (show :with-open (with-open [r (reify java.io.Closeable (close [_] (note :closed)))] (note (<! (of :open)))))
  (show :nil-put (try (>! (chan 1) (<! (of nil))) (catch IllegalArgumentException e (ex-message e))))
  (show :in-function (try ((fn [] (<! (of 1)))) (catch AssertionError e (ex-message e)))))

(defn operands []
  (show :order ((do (note 0) vector) (note 1) (<! (of (note 2))) (note 3) (<! (of (note 4))) (note 5)) (note :end))
  (show :literals [{(note :k) (<! (of 1)) (<! (of :j)) (note 2)} #{(<! (of 3))} [(note 4) (<! (of 5))]])
  (show :callee ((<! (of inc)) (:k (<! (of {:k 1})))))
  (show :host (let [text (StringBuilder. ^String (<! (of "a")))]
                (.append text ^String (<! (of "b")))
                [(.toUpperCase (<! (of (str text)))) (Math/max 1 (long (<! (of 2)))) (instance? String (<! (of "s")))]))
  (show :record (let [pair (Pair. (note 1) (<! (of 2)))] [(.right ^Pair (<! (of pair))) (.left pair)]))
  (show :primitives (let [l (long 7) d (double 1.5) big (long Long/MAX_VALUE) array (long-array [1 2])]
                      (aset array 0 (long (<! (of 5))))
                      [(scaled l d) (scaled (<! (of 2)) d) big (vec array)
                       (try (inc big) (catch ArithmeticException _ :overflow))]))
  (show :reify (let [a (<! (of 1)) r (reify Object (toString [_] (str "a=" a)))] (<! (of 0)) (str r a)))
  (show :method (<! (start (Adder. 10) (of 1))))
  (show :macros (let [a 1 b (<! (of 2))] [(local-names) (take-twice (a/to-chan! [a b]))]))
  (show :names [(let [<! (fn [_] :shadowed)] (<! (of 1))) (a/<! (of 2)) (clojure.core.async/<! (of 3)) '(<! quoted)])
  (show :inner-block (let [a (<! (of 1))] (<! (go (+ a (<! (go (+ a (<! (of 10))))))))))
  (show :alt [(alt! (ready 1) ([v] (+ v (<! (of 1))))) (alt! (chan) :never :default (<! (of :fallback)))
              (first (alts! [(of :only)]))]))

(defn dynamic-state []
  (binding [*level* :outer]
    (show :conveyed [*level* (<! (of *level*)) *level*])
    (show :binding [(binding [*level* (<! (of :inner))] (note *level*) (<! (of 0)) (<! (go *level*))) *level*]))
  (show :out (with-out-str (print (<! (of 1))) (print (<! (of 2)))))
  (prn :set! (<!! (go (binding [*level* 1] (set! *level* 2) (<! (ready 0)) *level*))))
  (prn :locking (<!! (go (locking *level* (<! (ready 1)))))))

(defn counted-down [^long n ^double step ^String label]
  (go-loop [n n total 0.0]
    (if (pos? n) (recur (dec n) (+ total step (double (<! (late 1))))) [(.length label) total])))

(defn -main [& _]
  (bindings-and-branches)
  (loops)
  (exceptions)
  (operands)
  (dynamic-state)
  (prn :parameters (<!! (counted-down 3 0.5 "four"))))
