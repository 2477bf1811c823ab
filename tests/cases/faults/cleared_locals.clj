;; The evaluator clears each local at its last use, and so must never clear one that is still needed.
(ns faults.cleared-locals)

(def forms
  '[(let [x [1]] (loop [i 0 out []] (if (< i 3) (recur (inc i) (conj out x)) out)))
    (let [x [1]] (loop [i 0 out []] (if (< i 2) (recur (inc i) (loop [j 0 out out] (if (< j 2) (recur (inc j) (conj out x)) out))) out)))
    (loop [a [1] b a c (conj a 2) n 0] (if (< n 2) (recur b c a (inc n)) [a b c]))
    (let [x [1]] (try (conj x 2) (throw (Exception.)) (catch Exception _ x)))
    (let [x [1] seen (atom nil)] [(try (conj x 2) (finally (reset! seen x))) @seen])
    (let [x [1] seen (atom [])] (try (try (conj x 2) (throw (Exception.)) (finally (swap! seen conj x))) (catch Exception _ (conj @seen x))))
    (let [x [1] n (atom 0)] (try (loop [] (when (< 2 (swap! n + (count x))) (throw (Exception.))) (recur)) (catch Exception _ [x @n])))
    (let [x [1] f (fn [] x)] [(f) (f) x])
    (let [x [1] f (fn self [n out] (if (pos? n) (recur (dec n) (conj out x)) [out (fn? self)]))] (f 2 []))
    (let [x [1]] (letfn [(even [n] (if (zero? n) x (odd (dec n)))) (odd [n] (even (dec n)))] (even 4)))
    (let [x [1] y [2]] (mapv (fn [k] (case k 0 x 1 y [x y])) [0 1 2]))
    (let [x [1]] {x x :in (let [y x] [y x y])})
    (let [x [1] o (reify clojure.lang.IFn (invoke [_ n] (if (pos? n) (recur (dec n)) x)))] [(o 2) (o 0)])
    (let [x [1] d (delay (loop [i 0 out []] (if (< i 2) (recur (inc i) (conj out x)) out)))] @d)
    ((fn [a b c d e & more] [a b c d e more (apply vector a b c d e more)]) [1] [2] [3] [4] [5] [6] [7])
    (do (defmulti five (fn [a b c d e] (first e))) (defmethod five 5 [a b c d e] [a b c d e]) (five [1] [2] [3] [4] [5]))])

(defn -main [& _]
  (binding [*ns* (the-ns 'faults.cleared-locals)]
    (doseq [form forms]
      (prn (eval form)))))
