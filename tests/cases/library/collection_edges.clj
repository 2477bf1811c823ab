(ns library.collection-edges
  "Classes, metadata, bad arguments and chunk sizes of the built-in collections.")

(defmacro each [& forms]
  `(do ~@(for [form forms]
           `(println ~(pr-str form) "=>"
                     (try (pr-str ~form) (catch Throwable e# (.getSimpleName (class e#))))))))

(def queue clojure.lang.PersistentQueue/EMPTY)
(defn marked [x] (with-meta x {:m 1}))
(defn kind [x] (.getName (class x)))
(defn chunk-size [s] (count (chunk-first (seq s))))
(defn twice [s] (vec (for [_ (range 2)] (try (seq s) (catch Exception _ :threw)))))
(defn fill [n] (persistent! (reduce (fn [m k] (assoc! m k 1)) (transient {}) (range n))))
(defn randoms [seed] (map (fn [x] (quot x 65536)) (iterate (fn [x] (mod (+ (* x 1103515245) 12345) 2147483648)) seed)))

(defn classes []
  (each (map kind [() '(1) (cons 1 [2]) (cons 1 nil) (lazy-seq) (seq [1]) (rseq [1]) (subvec [1 2] 1) (seq (subvec [1 2] 1))])
        (map kind [(first {1 2}) (seq "a") (seq (object-array 1)) (seq (int-array 1)) (range 3) (range 0.5) (range) (range 1 5 0)])
        (map kind [(cycle [1]) (keys {1 2}) (vals {1 2}) (seq {:a 2}) (seq #{1}) (seq (sorted-map 1 2)) (seq (conj queue 1))])
        (map kind [{:a 1} (marked [1]) (vec (range 99)) (hash-map) (hash-map 1 2) (fill 8) (fill 9) (sort []) (sort [1])])
        (map kind [(transient []) (transient {}) (transient #{}) (subvec [1] 1) (vec (first {1 2})) (range 0) (range (int 3))])
        (instance? clojure.lang.PersistentVector (vec (range 99))) (instance? clojure.lang.PersistentArrayMap {:a 1})))

(defn metadata []
  (each (map meta [(conj (marked '(1)) 1) (conj (marked (range 3)) 1) (empty (marked '(1))) (pop (marked '(1))) (pop (marked '(1 2)))])
        (map meta [(vec (marked [1])) (set (marked #{1})) (subvec (marked [1 2]) 1) (dissoc (marked {:a 1}) :a) (sort (marked [2 1]))])
        (map meta [(select-keys (marked {:a 1}) [:a]) (pop (conj (marked queue) 1)) (into (marked {}) (fill 20)) (reduce conj (marked {}) (fill 20))])
        (map meta [(empty (marked (sorted-set 1))) (disj (marked #{1}) 1) (update-vals (marked {1 2}) inc) (marked (lazy-seq [1]))])))

(defn bad-arguments []
  (each (hash-map 1) (array-map 1) (sorted-map 1) (assoc {} 1 2 3) (nth {} 0) (nth #{} 0 1) (nth "a" 2) (nth (int-array 1) 2)
        (nth '(1) -1) (nth '(1) -1 2) (nth () 0) (get "ab" 1.5) (get [1 2] 1N) (contains? "ab" :a) (contains? '(1) 0)
        ([1] :a) (assoc [1] :a 1) (assoc [1] 3 1) (find #{1} 1) (find [1] 0N) (count 1) (seq 1) (conj {} [1]) (conj {} 1)
        (conj {} '(1 2)) (conj {} (seq {1 2})) (keys [1]) (key [1 2]) (pop []) (peek (seq [1])) (dissoc [1] 0) (disj [1] 0)
        (rseq '(1)) (rseq nil) (subvec [1] 2) (vec 1) (set 1) (reduce + 0 1) (reduce-kv + 0 '(1)) (with-meta (first {1 2}) {})
        (compare [1] '(1)) (compare 1 :a) (sorted-set {}) (sort :a [1 2]) (hash-ordered-coll "a") (empty (first {1 2}))))

(defn behaviour []
  (each (map chunk-size [(drop 5 (vec (range 100))) (next (range 100)) (next (range 0.0 100)) (range 5) (iterator-seq (.iterator (range 99)))])
        (map realized? [(iterate inc 0) (next (iterate inc 0)) (cycle [1]) (next (cycle [1]))])
        (let [n (atom 0)] (twice (lazy-seq (if (< (swap! (identity n) inc) 0) [] (lazy-seq (throw (Exception.)))))))
        (str (lazy-seq [1])) (str (range 2)) (repeat 2.5 1) (range 9223372036854775800 9223372036854775807 5)
        (range 5 -5 -3) (take 2 (range 0 100000000000)) (range 1/2 2) (reduce + (range 0.5 40)) (nth (cycle "abc") 100)
        (map seq-to-map-for-destructuring ['(1 2 {3 4}) '(1 2 nil) '(1) nil])
        (hash-map nil 1 2 3 4 5) (into [] (keys (hash-map nil 1 2 3))) (conj #{"Aa"} "BB" "C#" nil)
        (disj (conj #{"Aa"} "BB" "C#") "Aa") (persistent! (disj! (transient (conj #{"Aa"} "BB" "C#")) "Aa"))
        (sort [3 ##NaN 1 2]) (sort-by first <= [[1 :a] [0 :b] [1 :c] [0 :d]]) (hash-combine 1 "a") (hash (conj queue 1))
        (assoc-in {} [] 1) (update-in {:a {:b 1}} [:a :b] + 1 2 3 4) (merge nil nil) (merge false {}) (merge-with + nil {:a 1} {:a 2})
        (subseq (sorted-set 1 2 3) > 3 < 5) (subseq (sorted-set 1 2 3) > 4 < 5) (rsubseq (sorted-set 1 2 3) > 1 < 3)
        (nth (doto (re-matcher #"a(b)" "ab") re-find) 1) (list* 1 2 3 4 5 [6]) (bounded-count 3 (range))))

(defn churn
  "Applies random changes to old versions as well as new ones, and digests every version."
  [start change]
  (let [versions (reduce (fn [versions [a b]]
                           (conj versions (change (versions (max 0 (- (count versions) 1 (quot (mod a 16) 14)))) a b)))
                         [start]
                         (take 4000 (partition 2 (randoms 7))))]
    [(count (peek versions)) (hash (map (fn [v] (hash (vec (seq v)))) (take-nth 37 versions)))]))

(defn change-vector [v a b]
  (case (mod b 8)
    0 (if (seq v) (pop v) v)
    1 (assoc v (mod a (inc (count v))) b)
    2 (into v (range (mod a 40)))
    3 (persistent! (reduce (fn [t _] (pop! t)) (transient v) (range (min (count v) (mod a 30)))))
    (conj v a)))

(defn change-map [key-of]
  (fn [m a b]
    (case (mod b 5)
      0 (dissoc m (key-of a))
      1 (into m (for [i (range 3)] [(key-of (+ a i)) b]))
      2 (if (sorted? m) m (persistent! (dissoc! (transient m) (key-of a) (key-of (inc a)))))
      (assoc m (key-of a) b))))

(defn colliding [n] (apply str (for [bit (range 5)] (if (bit-test n bit) "Aa" (if (bit-test n 7) "BB" "x")))))

(defn -main [& _]
  (classes)
  (metadata)
  (bad-arguments)
  (behaviour)
  (each (churn [] change-vector) (churn (marked []) change-vector)
        (churn {} (change-map (fn [n] (mod n 900)))) (churn {} (change-map colliding))
        (churn {} (change-map (fn [n] (keyword (str "k" (mod n 8))))))
        (churn (sorted-map) (change-map (fn [n] (mod n 900))))
        (churn #{} (fn [s a b] ((if (zero? (mod b 3)) disj conj) s (mod a 700))))
        (churn queue (fn [q a b] (if (zero? (mod b 3)) (pop q) (conj q a))))
        (hash (sort-by (fn [n] (mod n 50)) (take 3000 (randoms 1))))
        (hash (for [n (range 9000)] (vec (assoc {:a 1} (keyword (str "s" n)) n :z 2))))))
