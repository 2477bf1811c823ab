(ns optimizer.loops
  "Reductions that become loops, ranges that are only counted, and array loops without their checks.")

(defmacro outcome [& body]
  `(try ~@body (catch Throwable e# (.getSimpleName (class e#)))))

(defn typed [items] (mapv (fn [x] [x (.getSimpleName (class x))]) items))

;;; Ranges

(defn up-to [end] (reduce (fn [seen i] (if (= 5 (count seen)) (reduced seen) (conj seen i))) [] (range end)))
(defn between [start end] (reduce (fn [seen i] (if (= 5 (count seen)) (reduced seen) (conj seen i))) [] (range start end)))
(defn stepped [start end step]
  (reduce (fn [seen i] (if (= 5 (count seen)) (reduced seen) (conj seen i))) [] (range start end step)))
(defn down-to [end] (reduce (fn [seen i] (if (= 5 (count seen)) (reduced seen) (conj seen i))) [] (range 3 end -2)))
(defn hinted [^long start ^long end ^long step]
  (let [seen (volatile! [])]
    (doseq [i (range start end step) :while (< (count @seen) 5)] (vswap! seen conj i))
    @seen))

(defn triangle [n]
  (let [pairs (volatile! [])]
    (doseq [i (range n), j (range (inc i) n) :when (odd? (+ i j)) :let [k (* i j)]]
      (vswap! pairs conj [i j k]))
    @pairs))

(defn kept-range [n]
  (let [numbers (range n)]
    (doseq [i numbers] (print i ""))
    numbers))

(defn range-fails-first [end]
  (let [numbers (range end)]
    (print "made ")
    (reduce + 0 numbers)))

(defn ranges []
  (doseq [end [0 3 -1 2.5 3.0 -0.5 7/2 3N 2.01M (int 2) (float 1.5) ##NaN ##Inf ##-Inf 1e30
               Long/MAX_VALUE Long/MIN_VALUE 100000000000000000000N nil "3" \a]]
    (prn end (outcome (typed (up-to end))) (outcome (down-to end))))
  (doseq [[start end] [[1 4] [4 1] [0.5 3] [1 3.5] [1/2 2] [(int 1) (int 3)] [1N 3] [nil 1]
                       [(- Long/MAX_VALUE 2) Long/MAX_VALUE] [Long/MIN_VALUE Long/MAX_VALUE]]]
    (prn start end (outcome (typed (between start end)))))
  (doseq [[start end step] [[0 10 3] [10 0 -3] [0 10 -1] [1 1 0] [1 2 0] [0 9 3]
                            [0 Long/MAX_VALUE 4000000000000000000]
                            [0 Long/MIN_VALUE -4000000000000000000]
                            [(- Long/MAX_VALUE 3) Long/MAX_VALUE 2]]]
    (prn start end step (outcome (stepped start end step)) (outcome (hinted start end step))))
  (prn (triangle 5) (triangle 2.5) (kept-range 3))
  (prn (outcome (range-fails-first nil)) (outcome (range-fails-first 4))))

;;; Reductions

(defn sum [coll] (reduce + coll))
(defn pairs [coll] (reduce (fn ([] :none) ([a b] [a b])) coll))
(defn until-negative [init coll] (reduce (fn [total x] (if (neg? x) (reduced (reduced total)) (+ total x))) init coll))
(defn without-zero-arity [coll] (reduce (fn [a b] b) coll))

(defn reductions-of-each-kind []
  (doseq [coll [nil [] [1] [1 2 3] (vec (range 40)) (subvec (vec (range 40)) 30 35) '(1 2) (range 4)
                (map inc (range 35)) (cons 1 [2]) (seq [1 2]) #{1} (long-array [1 2]) (repeat 2 3)
                (take 3 (iterate inc 1)) (eduction (map inc) [1 2]) (java.util.ArrayList. [4 5])
                (first {1 2}) (vector-of :long 1 2) (seq (object-array [1 2])) 5]]
    (prn (outcome (sum coll)) (outcome (count (pr-str (pairs coll)))) (outcome (until-negative 0.5 coll))
         (outcome (without-zero-arity coll))))
  (prn (pairs {:a 1 :b 2}) (pairs "abc") @(until-negative 0 [1 2 -1 5]))
  (prn (reduced? (until-negative (reduced 1) [])) (reduced? (without-zero-arity [(reduced 1)])))
  (prn (reduce (fn [a b] (+ a b)) (int 1) (range 0)) (class (reduce (fn [_ b] (int b)) 0 (range 2)))))

(defn noisy [label coll] (map (fn [x] (print (str label x " ")) x) coll))
(defn one-by-one [coll] (lazy-seq (when-let [s (seq coll)] (cons (first s) (one-by-one (rest s))))))

(defn fused-consumers []
  (doseq [source [(fn [] (vec (range 35))) (fn [] (one-by-one (range 6)))]]
    (doseq [x (map (fn [x] (print "m" x "") x) (source)) :while (< x 2)] (print "d" x ""))
    (println)
    (prn (some #(when (> % 2) %) (filter (fn [x] (print "f" x "") (odd? x)) (source))))
    (prn (every? #(< % 3) (map inc (noisy "e" (source)))))
    (prn (count (remove odd? (source))) (vec (keep #(when (odd? %) %) (source))))
    (prn (sort > (map - (source))) (sort (filter neg? (source))) (zipmap [:a :b] (map inc (noisy "z" (source)))))
    (prn (into [] (take 4) (for [x (noisy "x" (source)) :when (odd? x)
                                 y (noisy "y" (range x)) :while (< y 2)]
                             (do (print "b ") [x y]))))
    (prn (vec (for [x (noisy "w" (source)) :while (< x 3)] x)))
    (prn (vec (for [x (source) :while (< x 3), y [] , z [1]] x)))
    (prn (vec (for [x (take 3 (source)), y (one-by-one (noisy "i" (range x))), z [:p :q]] [x y z])))
    (prn (reduce (fn [seen x] (print "r ") (if (= 3 (count seen)) (reduced seen) (conj seen x)))
                 []
                 (mapcat (fn [x] (print "c ") (map (fn [y] (print "n ") (+ x y)) [10 20])) (take 7 (source)))))))

(defn endless-sources []
  (let [step (fn [x] (print "s" x "") (inc x))]
    (prn (vec (take 3 (iterate step 0))) (vec (take 0 (iterate step 0))))
    (prn (reduce + (take-while #(< % 5) (filter odd? (iterate step 0)))))
    (prn (some #(when (> % 1) %) (iterate step 0)) (outcome (vec (take 1 (iterate 5 0)))))
    (prn (reduce (fn [_ x] (print "r ") (when (> x 1) (reduced x))) (iterate step 0)))
    (prn (vec (take 3 (mapcat (fn [x] (print "c ") [x]) (range)))) (vec (take 2 (iterate reverse (map inc [1 2])))))))

;;; Pipelines that only compute

(defn sum-of-inverses [coll] (->> coll (map #(quot 100 %)) (filter even?) (reduce +)))
(defn overflowing [coll] (->> coll (remove neg?) (map inc) (reduce * Long/MAX_VALUE)))
(defn multiples [n] (count (filter #(= 0 (mod % 3)) (map #(* % %) (range n)))))
(defn last-one [coll] (reduce (fn [_ x] x) :start (map identity coll)))

(defn pure-pipelines []
  (doseq [coll [[] [100] [1 2 3 50] [1 0 2] [5 "x" 0] (conj (vec (range 1 40)) nil) '(2.0 1/2) (range 1 70)
                (noisy "p" [1 2]) (one-by-one [1 "x"]) #{4} nil]]
    (prn (outcome (sum-of-inverses coll)) (outcome (overflowing coll))))
  (prn (multiples 10) (multiples 0) (multiples 3.5) (outcome (multiples nil)))
  (prn (last-one [1 (reduced 2) 3]) (last-one [])))

;;; Arrays

(defn fill! [^longs a from to offset]
  (let [from (long from), to (long to), offset (long offset)]
    (loop [i from]
      (when (<= i to)
        (aset a (+ i offset) (+ i (aget a (- i 1))))
        (recur (inc i))))))

(defn index-of [^ints a ^long n ^long wanted]
  (loop [i 0]
    (cond (== i n) -1
          (== (aget a i) wanted) i
          :else (recur (inc i)))))

(defn scale! [^doubles a ^doubles factors ^long k ^long n]
  (dotimes [i n]
    (when (odd? i) (aset a i (* (aget a i) (aget factors k))))))

(defn wrapped-sum [^longs a ^long p ^long q]
  (loop [i 0, total 0]
    (if (< i 2) (recur (inc i) (+ total (aget a i) (aget a (+ p q)))) total)))

(defn write-until-big! [^longs a]
  (loop [i 0]
    (when (< i (alength a))
      (aset a i (inc (aget a i)))
      (if (> (aget a i) 2) i (recur (inc i))))))

(defn arrays []
  (doseq [[from to offset] [[1 4 0] [1 9 0] [0 3 0] [1 3 2] [2 4 -3] [3 2 0] [1 Long/MAX_VALUE 0]
                            [1 2 Long/MAX_VALUE] [1 2 4294967296]]]
    (let [a (long-array 5)]
      (prn (outcome (fill! a from to offset)) (vec a))))
  (let [a (int-array [5 6 7])]
    (prn (index-of a 3 7) (index-of a 3 8) (outcome (index-of a 4 8)) (index-of a 9 6)
         (outcome (index-of a -1 8)) (outcome (index-of nil 1 1)) (outcome (index-of (long-array 1) 1 1))))
  (doseq [[k n] [[0 4] [1 4] [1 1] [0 7]]]
    (let [a (double-array [1 2 3 4])]
      (prn (outcome (scale! a (double-array [10]) k n)) (vec a))))
  (let [a (long-array [1 2 3])]
    (prn (wrapped-sum a 3 -1) (outcome (wrapped-sum a Long/MIN_VALUE Long/MIN_VALUE)))
    (prn (write-until-big! a) (vec a))))

(defn -main [& _]
  (ranges)
  (reductions-of-each-kind)
  (fused-consumers)
  (endless-sources)
  (pure-pipelines)
  (arrays))
