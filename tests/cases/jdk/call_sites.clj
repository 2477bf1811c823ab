(ns jdk.call-sites
  "One call site that meets several classes, and the order of effects when a stream is reduced."
  (:import (java.util AbstractList ArrayList Collection)
           (java.util.function BiFunction Function IntUnaryOperator Supplier)
           (java.util.stream IntStream Stream)))

(defmacro outcome [form] `(try ~form (catch Throwable e# (class e#))))

(definterface Oracle (answer []))

(defn call-function [^Function f x] (.apply f x))
(defn add-to [^ArrayList items x] (.add items x))
(defn size-of [^AbstractList items] (.size items))
(defn call-by-name [object] (.answer object))

(defn sites []
  (let [functions [(reify Function (apply [_ x] (inc x))) (proxy [Function] [] (apply [x] (dec x)))
                   (Function/identity) nil]
        ;; The same site runs again inside proxy-super, where the override is hidden.
        depth (atom 0)
        doubling (proxy [ArrayList] []
                   (add [x]
                     (swap! depth inc)
                     (let [^ArrayList this this]
                       (proxy-super add x)
                       (proxy-super add x))))
        lists [(proxy [AbstractList] [] (size [] 7)) (ArrayList. [1]) doubling [1 2]]
        oracles [(reify Oracle (answer [_] 1)) "text" (reify Oracle (answer [_] 2)) (reify Oracle (answer [_] 3))]]
    (dotimes [_ 3]
      (prn (mapv #(outcome (call-function % 10)) functions))
      (prn (add-to doubling :x) (add-to (ArrayList.) :y) @depth)
      (prn (mapv #(outcome (size-of %)) lists))
      (prn (mapv #(outcome (call-by-name %)) oracles)))))

(defn adapters []
  (let [^Supplier supplier (constantly :supplied), ^BiFunction pair vector, ^IntUnaryOperator square #(* % %)]
    (prn (.get supplier) (.apply pair 1 2) (.applyAsInt square 9) (outcome (.applyAsInt square 100000)))))

(defn stream ^Stream [^Collection items] (.stream items))

(defn reductions-in-order []
  (doseq [staged [identity
                  (fn [^Stream s] (.filter s odd?))
                  (fn [^Stream s] (.limit s 2))
                  (fn [^Stream s] (.sorted s))
                  (fn [^Stream s] (.flatMap s #(stream [% nil (- %)])))]
          items [[] [5] [3 1 2 4]]
          enough [1 2 100]]
    (let [log (atom [])
          logged #(.peek ^Stream (staged (.peek (stream items) (fn [x] (swap! log conj [:in x]))))
                         (fn [x] (swap! log conj [:out x])))
          step (fn ([] :empty)
                 ([so-far x]
                  (swap! log conj [:step x])
                  (let [all (conj (if (vector? so-far) so-far [so-far]) x)]
                    (if (>= (count all) enough) (reduced all) all))))]
      (prn (stream-reduce! step [] (logged)) (stream-reduce! step (logged)) @log)))
  (let [numbers (IntStream/range 0 3)]
    (prn (mapv class (stream-into! [] numbers)) (outcome (stream-into! [] numbers)))))

(defn -main [& _]
  (sites)
  (adapters)
  (reductions-in-order))
