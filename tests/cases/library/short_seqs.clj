(ns library.short-seqs
  "The sequence functions at the sizes and on the sources where they change their way of working.")

(def effects (volatile! []))
(defn note [x] (vswap! effects conj x) x)
(defn singly [items]
  (lazy-seq (when-let [[item & more] (seq items)] (cons (note item) (singly more)))))
(defn odd-hash? [x] (odd? (hash x)))
(defn opaque [x] (@(atom identity) x))

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(do (vreset! effects [])
                (println '~form "=>" (pr-str (try ~form (catch Exception e# (.getSimpleName (class e#)))))
                         @effects)))))

(def sources
  [vec #(apply list %) set #(zipmap % %) #(keys (zipmap % %)) #(vals (zipmap % %)) #(apply (fn [& xs] xs) %)
   #(seq (object-array %)) #(seq (vec %)) #(rest (vec %)) #(with-meta (vec %) {:a 1}) singly #(opaque (map inc %))
   #(cons 0 (vec %)) #(into {} (map (fn [n] [(keyword (str "k" n)) n])) %) identity])

(defmacro on-all [& forms]
  `(do ~@(for [form forms]
           `(println '~form (hash (for [source# sources, size# [0 1 2 3 6 7 8 9 31 32 33 65 1100]]
                                    (let [~'xs (source# (range size#))] (pr-str ~form))))))))

(defn realized-cells [s]
  (cond (and (instance? clojure.lang.IPending s) (not (realized? s))) [:pending]
        (seq s) (cons (first s) (realized-cells (rest s)))))

(defn sizes []
  (on-all (vec xs) (mapv str xs) (filterv odd-hash? xs) (into [] xs) (into [1 2] xs)
          (into (vec (range 32)) xs) (conj (pop (conj (mapv str xs) 1)) 2) (= (hash (mapv identity xs)) (hash (or (seq xs) [])))
          (second xs) (last xs) (butlast xs) (reverse xs) (count (doall (opaque (map str xs)))) (some #{8 2} xs)
          (nth (map str xs) 7 :none) (first (remove #{0} xs)) (opaque (keep (comp #{true} odd-hash?) xs))
          (opaque (concat xs xs xs)) (opaque (mapcat list xs)) (flatten [xs [xs]]) (partition 3 2 xs)
          (partition-by odd-hash? xs) (sequence (partition-all 5) xs) (sequence (partition-by odd-hash?) xs)
          (into [] (comp cat (distinct)) [xs xs]) (apply max-key hash 0 0 xs)))

(defn ends []
  (show (realized-cells (opaque (map inc nil)))
        (let [s (opaque (map inc [1 2]))] (first s) (realized-cells s))
        (let [inner (opaque (map inc [1])), outer (opaque (filter even? inner))]
          (first outer)
          (let [before (doall (realized-cells inner))]
            (count outer)
            [before (realized-cells inner) (realized-cells outer)]))
        (seq (opaque (lazy-seq (map inc (map inc [])))))
        (meta (with-meta (map inc ()) {:a 1}))
        (let [array (object-array [1 2 3])] (doseq [n (seq array)] (note n) (aset array 2 9)))
        (mapv inc (reify clojure.lang.IReduceInit (reduce [_ f start] (dotimes [n 9] (f start n)) start)))
        (meta (into (with-meta [] {:a 1}) [1]))
        (let [items (.iterator [1])] [(.next items) (.hasNext items) (.next items)])))

(defn lookahead []
  (show (first (opaque (mapcat list (singly (range 9)))))
        (nth (opaque (mapcat list (concat [0 1] (singly (range 2 9))))) 4)
        (do (opaque (flatten (singly (range 9)))) nil)
        (doall (take 5 (flatten (singly [1 [] (singly [:a :b :c :d :e]) 2 3 4]))))
        (doall (take 6 (tree-seq (comp note pos?) (fn [n] (singly (repeat 5 (dec n)))) 2)))
        (first (flatten (repeat [1])))
        (doall (take 2 (distinct (singly [1 1 nil nil 2]))))
        (doall (distinct #{1}))
        (doall (distinct [1 1N 1.0 [1] '(1) nil nil "a" \a]))
        (first (second (partition-by odd? (singly [1 3 2 4 5]))))))

(defn memos []
  (let [remembered (memoize (fn [& xs] (note (count xs)) xs))]
    (show (mapv (fn [n] (apply remembered (range n))) [0 1 2 3 4 5 0 1 2 3 4 5])
          [(remembered [1]) (remembered '(1)) (remembered 1N) (remembered nil) (remembered nil)]
          (= (map list (range 40)) (map remembered (range 40)) (map remembered (range 40)))))
  (let [fib (atom nil)]
    (reset! fib (memoize #(if (< % 2) % (+ (@fib (- % 1)) (@fib (- % 2))))))
    (show (@fib 80)))
  (let [square (memoize #(* % %))]
    (show (mapv deref (mapv (fn [_] (future (reduce + (map square (range 2000))))) (range 4))))))

(defn -main []
  (sizes)
  (ends)
  (lookahead)
  (memos)
  (shutdown-agents))
