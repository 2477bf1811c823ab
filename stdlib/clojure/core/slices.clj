;; Taking, dropping and partitioning sequences.
(in-ns 'clojure.core)

(defn take
  "A lazy sequence of the first n items, or of all if there are fewer. Without coll, a transducer."
  ([n] (taking n))
  (^{:kiln/stage "take"} [n ^:kiln/walked-once coll]
   (lazy-seq
    (when (pos? n)
      (when-let [cell (seq coll)]
        (cons (first cell) (take (dec n) (rest cell))))))))

(defn take-while
  "A lazy sequence of the items before the first for which pred fails. Without coll, a transducer."
  ([pred] (taking-while pred))
  (^{:kiln/stage "takeWhile"} [pred ^:kiln/walked-once coll]
   (lazy-seq-over coll
    (when-let [cell (seq coll)]
      (let [item (first cell)]
        (when (pred item)
          (cons item (take-while pred (rest cell)))))))))

(defn take-nth
  "A lazy sequence of the first item and every nth after it. Without coll, a transducer."
  ([n] (taking-nth n))
  ([n coll]
   (lazy-seq
    (when-let [cell (seq coll)]
      (cons (first cell) (take-nth n (drop n cell)))))))

(defn take-last
  "A seq of the last n items, or nil. Takes linear time."
  [n coll]
  (loop [trailing (seq coll), leading (seq (drop n coll))]
    (if leading
      (recur (next trailing) (next leading))
      trailing)))

(defn- drop-at-once [^clojure.lang.IDrop coll n]
  (if (pos? n)
    (.drop coll (int (if (int? n) n (Math/ceil (double n)))))
    (seq coll)))

(defn- drop-by-rest [coll n]
  (loop [n n, cell (seq coll)]
    (if (and (pos? n) cell)
      (recur (dec n) (kiln.lang.Collections/seqOfRest cell))
      cell)))

(defn nthnext
  "A seq of the items after the first n, or nil."
  [coll n]
  (if (instance? clojure.lang.IDrop coll)
    (drop-at-once coll n)
    (loop [n n, cell (seq coll)]
      (if (and cell (pos? n))
        (recur (dec n) (next cell))
        cell))))

(defn nthrest
  "The items after the first n; coll itself unless n is positive."
  [coll n]
  (if (pos? n)
    (or (if (instance? clojure.lang.IDrop coll) (drop-at-once coll n) (drop-by-rest coll n)) ())
    coll))

(defn drop
  "A lazy sequence of the items after the first n. Without coll, a transducer."
  ([n] (dropping n))
  ([n coll]
   (if (instance? clojure.lang.IDrop coll)
     (or (drop-at-once coll n) ())
     (lazy-seq (drop-by-rest coll n)))))

(defn drop-while
  "A lazy sequence of the items from the first for which pred fails. Without coll, a transducer."
  ([pred] (dropping-while pred))
  ([pred coll]
   (lazy-seq
    (loop [cell (seq coll)]
      (if (and cell (pred (first cell)))
        (recur (kiln.lang.Collections/seqOfRest cell))
        cell)))))

(defn drop-last
  "A lazy sequence of all but the last item, or the last n."
  ([coll] (drop-last 1 coll))
  ([n coll] (map (fn [item _] item) coll (drop n coll))))

(defn split-at
  "A vector of (take n coll) and (drop n coll)."
  [n coll]
  [(take n coll) (drop n coll)])

(defn splitv-at
  "Like split-at, but the first part is a vector."
  [n coll]
  [(take-into-vector n coll) (drop n coll)])

(defn split-with
  "A vector of (take-while pred coll) and (drop-while pred coll)."
  [pred coll]
  [(take-while pred coll) (drop-while pred coll)])

(defn- take-into-vector [n coll] (into [] (take n) coll))
(defn- take-now [n coll]
  (if (int? n) (kiln.lang.Collections/takeNow (long n) coll) (doall (take n coll))))

(defn- full-partitions
  "The groups of n that take-group makes, step apart. A short one ends the sequence with what finish
  returns for it."
  [take-group finish n step coll]
  (lazy-seq
   (when-let [cell (seq coll)]
     (let [group (take-group n cell)]
       (if (= n (long (count group)))
         (cons group (full-partitions take-group finish n step (nthrest cell step)))
         (finish group))))))

(defn partition
  "A lazy sequence of lists of n items, step apart. A short last list is dropped, unless there is a
  pad to fill it from."
  ([n coll] (partition n n coll))
  ([n step coll] (full-partitions take-now (fn [_] nil) n step coll))
  ([n step pad coll] (full-partitions take-now #(list (take n (concat % pad))) n step coll)))

(defn partitionv
  "Like partition, but gives vectors."
  ([n coll] (partitionv n n coll))
  ([n step coll] (full-partitions take-into-vector (fn [_] nil) n step coll))
  ([n step pad coll]
   (full-partitions take-into-vector #(list (take-into-vector n (concat % pad))) n step coll)))

(defn partition-all
  "Like partition, but keeps the short lists at the end. Without coll, a transducer of vectors."
  ([n] (partitioning-all n))
  ([n coll] (partition-all n n coll))
  ([n step coll]
   (lazy-seq
    (when-let [cell (seq coll)]
      (cons (take-now n cell) (partition-all n step (nthrest cell step)))))))

(defn partitionv-all
  "Like partition-all, but gives vectors. Without coll, a transducer."
  ([n] (partitioning-all n))
  ([n coll] (partitionv-all n n coll))
  ([n step coll]
   (lazy-seq
    (when-let [cell (seq coll)]
      (cons (take-into-vector n cell) (partitionv-all n step (drop step cell)))))))

(defn- runs-after
  "What partition-by gives for the items of coll that follow the first run, which may be nil."
  [f run coll]
  (lazy-seq
   (when-let [cell (seq (nthrest coll (long (count run))))]
     (let [leader (first cell)
           mark (f leader)
           run (cons leader (take-while #(= mark (f %)) (next cell)))]
       (cons run (runs-after f run cell))))))

(defn partition-by
  "A lazy sequence of the runs of items for which f returns equal values. Without coll, a transducer."
  ([f] (partitioning-by f))
  ([f coll] (runs-after f nil coll)))
