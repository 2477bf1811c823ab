(ns optimizer.awkward-code
  "Names, types and shapes of control flow that are hard to write in C++.")

(defmacro show [& forms]
  `(do ~@(for [form forms] `(prn (try ~form (catch Throwable e# (class e#)))))))

(defn a-b [] 1) (defn a_b [] 2) (defn a$b [] 3) (defn a' [] 4) (defn é→ [] 5) (defn ++ [] 6)
(defn reserved [class M-PI thrown M_PI self errno linux NULL & this]
  (let [M-PI (str M-PI) _ (str M_PI)] ((fn [] [class M-PI thrown self errno linux NULL this]))))
(defn pi [x M-PI y M_PI] [x M-PI y M_PI])

(deftype Holder [^String/1 names ^long/2 grid ^java.awt.Point point next ^"[Ljava.util.List;" lists])
(defrecord Row [^String/1 cells])

(defprotocol Named (label [x] [x y]))
(deftype Twice [x] Named (label [_] [:old x]) (label [_ y] [:old x y]))
(def old (Twice. 1))
(deftype Twice [y x] Named (label [_] [:new x]) (label [_ z] [:new y z]))
(defprotocol Again (again [x]))
(def before (reify Again (again [_] :before)))
(def again-before again)
(defprotocol Again (again [x]))

(defn local-type [] (deftype Inner [x] Named (label [_] x)) nil)
(defn dead-code [x]
  (throw (ex-info "dead" {}))
  (letfn [(f [] (g)) (g [] (reify Named (label [_] (f))))] (loop [] (try (f) (finally x)) (recur))))
(defn spin [^long n] (loop [] (when (neg? n) (recur))) n)
(defn fails [] (throw (IllegalStateException.)))
(defn after-failure [c] (let [x (if c (fails) (fails))] (loop [i x] (if (< i 3) (recur (inc i)) i))))
(defn swaps [n] (loop [a 1.5 b 2.5 c :c d "d" i 0] (if (< i n) (recur b a d c (inc i)) [a b c d])))
(defn tries [xs]
  (for [x xs]
    (loop [i 0 seen []]
      (if (try (try (zero? (quot x i)) (catch ArithmeticException _ (loop [j 0] (if (< j 2) (recur (inc j)) false))))
               (finally (case i 0 (try (fails) (catch Exception _ nil)) nil)))
        seen
        (recur (inc i) (conj seen (fn [] i)))))))
(defn mutual [n]
  (letfn [(ev? [k] (or (zero? k) (od? (dec k)))) (od? [k] (and (pos? k) (ev? (dec k))))
          (spread ([] (spread n)) ([^long k] k) ([a b c d e f] [a f]) ([a b c d e f & more] more))]
    [(ev? n) (spread) (spread 1 2 3 4 5 6) (apply spread (range 8)) (label (reify Named (label [_] (od? n))))]))

(defmacro chain [n step innermost] (reduce (fn [inner i] ((eval step) i inner)) innermost (range n)))
(defn deep-conditions [x y] (chain 270 (fn [i inner] `(if (if ~'y (not= ~'x ~i)) ~inner ~i)) :none))
(defn deep-loops [n]
  (chain 40 (fn [i inner] `(if (and (pos? ~'n) (not= ~'n ~i)) (loop [k# 0] (if (and ~'n (< k# 2)) (recur (inc k#)) ~inner)) ~i)) :none))
(defn deep-values [x] (chain 140 (fn [i inner] `(inc (if (== ~'x ~i) 0 ~inner))) 0))
(defn deep-tries [x] (chain 30 (fn [i inner] `(try ~inner (catch Error e# ~i))) (quot 1 x)))

(defn -main []
  (show [(a-b) (a_b) (a$b) (a') (é→) (++)] (reserved 1 2 3 4 5 6 7 8 9) (pi 1 2 3 4)
        (mapv int "\u0000??/\"\\\u00ff1\u0100a\ud800") (map name [:a.b :a$$b :a/b :a$nb :é (keyword "")])
        [Long/MIN_VALUE -0.0 ##NaN 4.9E-324 1e22 (- 9223372036854775807) (float 0.1) (int \uffff)]
        (vec (.-names (Holder. (into-array ["a"]) nil nil nil nil))) (:cells (Row. nil))
        [(label old) (label old 2) (label (Twice. 1 2)) (label (Twice. 1 2) 3) (instance? Twice old)]
        (again-before before) (local-type) (dead-code 1) (spin 1) (after-failure true) (swaps 3)
        (map #(map (fn [f] (f)) %) (tries [0 2])) (mutual 5)
        (deep-conditions 7 true) (deep-conditions -1 true) (deep-loops 5) (deep-loops 50) (deep-values 7) (deep-tries 1) (deep-tries 0)))
