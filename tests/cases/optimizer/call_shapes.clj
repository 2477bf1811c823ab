(ns optimizer.call-shapes
  "Calls that the optimiser rewrites: map over several collections, keyword arguments, and unhinted
  members that take a character.")

(defn attempt [f]
  (try (f) (catch Exception e (.getSimpleName (class e)))))

(defn noisy [label items]
  (lazy-seq
   (print (str label (count items) " "))
   (when-let [[item & more] (seq items)]
     (cons item (noisy label more)))))

(defn loud-inc [n] (print (str "inc" n " ")) (inc n))
(defn loud-sum [& numbers] (print (str "sum" (vec numbers) " ")) (apply + numbers))

(defn several-collections []
  (doseq [a [nil [] [1 2 3] (vec (range 70)) (subvec [0 1 2 3] 1) '(1 2) (range 40) (int-array [4 5])
             (vector-of :long 7 8) (first {1 2}) (sorted-set 3 1)]
          b [nil [10 20] (vec (range 100)) (repeat 5)]]
    (prn (reduce + (map * a b)) (count (mapv vector b a)) (reduce + 0 (map + a b a))))
  (prn (mapv loud-sum (noisy "a" [1 2 3]) (noisy "b" [4 5])))
  (prn (mapv loud-sum (noisy "a" [1]) (noisy "b" [4 5]) (noisy "c" [6 7])))
  (prn (mapv loud-sum [] (noisy "b" [4 5])))
  (prn (mapv loud-sum (iterate loud-inc 0) [1 2]))
  (prn (vec (map loud-sum [1 2] (iterate loud-inc 0))))
  (prn (some #(when (> % 3) %) (map loud-sum [1 2 3 4] [1 2 3 4])))
  (prn (into [] (take 2 (filter even? (map loud-sum (range 50) (map loud-inc [1 3 3 4 5]))))))
  (prn (vec (mapcat #(map loud-sum % %) [[1] [2 3] [] [4] [5] [6]])))
  (prn (vec (for [x [1 2] y (map loud-sum [x x] [10 20])] (loud-inc y))))
  (prn (attempt #(mapv + [] 5)) (attempt #(mapv / [1 2] [1 0])) (mapv str "ab" {:k 1}))
  (prn (reduce + (map - (range 30000) (iterate inc 1)))))

(defn options [x & {:keys [a b] :or {a 1 b 2}}] [x a b])
(defn all-options [& {:as given}] given)

(defn keyword-arguments [k]
  (prn (options 0) (options 0 :b 4) (options 0 :b nil :a false) (options 0 :a 3 :a 4) (options 0 :c 5))
  (prn (options 0 k 7 :a 8) (options 0 :a 8 k 7) (options 0 {:a 5}) (options 0 :a 5 {:a 6 :b 7}))
  (prn (options (loud-inc 0) :b (loud-inc 1) :c (loud-inc 2) :a (loud-inc 3)))
  (prn (attempt #(options 0 :a 1 :b)) (options 0 "a" 9))
  (prn (all-options) (all-options :z 1 :y k) (class (all-options :z 1)))
  (prn (all-options :i 1 :h 2 :g 3 :f 4 :e 5 :d 6 :c 7 :b 8 :a 9)))

(defn characters []
  (doseq [c [\7 \a \u0663 55 (int 97) "7" nil]]
    (prn (attempt #(Character/isDigit c)) (attempt #(Character/toUpperCase c)))))

(defn -main []
  (several-collections)
  (keyword-arguments (keyword "a"))
  (characters))
