;; Functions that walk a sequence at once, for a value or for effects.
(in-ns 'clojure.core)

(defn second "The second item, or nil." [coll] (kiln.lang.Seqs/second coll))
(defn ffirst "The first item of the first item." [coll] (first (first coll)))
(defn nfirst "The items of the first item after its first, or nil." [coll] (next (first coll)))
(defn fnext "The second item, or nil." [coll] (kiln.lang.Seqs/second coll))
(defn nnext "The items after the second, or nil." [coll] (next (next coll)))

(defn last
  "The last item, or nil. Takes linear time."
  [coll]
  (if (instance? clojure.lang.PersistentVector coll)
    (peek coll)
    (loop [cell (seq coll)]
      (if-let [more (kiln.lang.Seqs/leap cell)]
        (recur more)
        (first cell)))))

(defn butlast
  "A seq of all but the last item, or nil."
  [coll]
  (if (instance? clojure.lang.PersistentVector coll)
    (when (< 1 (count coll)) (seq (pop coll)))
    (loop [kept (kiln.lang.VectorBuilder/start [] nil), cell (seq coll)]
      (if-let [more (next cell)]
        (recur (kiln.lang.VectorBuilder/add kept (first cell)) more)
        (seq (kiln.lang.VectorBuilder/finish kept))))))

(defn reverse
  "A list of the items, the last first."
  [^:kiln/walked-once coll]
  (reduce conj () (kiln.lang.Collections/seqIfUserDefined coll)))

(defn some
  "The first truthy result of pred for an item, or nil."
  [pred ^:kiln/walked-once coll]
  (let [walk (kiln.lang.Walk/start coll)]
    (loop [index 0]
      (when (kiln.lang.Walk/has walk index)
        (or (pred (kiln.lang.Walk/item walk index)) (recur (unchecked-inc index)))))))

(defn every?
  "True if pred is truthy for every item."
  [pred ^:kiln/walked-once coll]
  (let [walk (kiln.lang.Walk/start coll)]
    (loop [index 0]
      (if (kiln.lang.Walk/has walk index)
        (if (pred (kiln.lang.Walk/item walk index)) (recur (unchecked-inc index)) false)
        true))))

(defn not-any?
  "True if pred is truthy for no item."
  [pred ^:kiln/walked-once coll]
  (not (some pred coll)))

(defn not-every?
  "True if pred fails for some item."
  [pred ^:kiln/walked-once coll]
  (not (every? pred coll)))

(defn distinct?
  "True if no two of the arguments are equal."
  ([x] true)
  ([x y] (not (= x y)))
  ([x y & more]
   (loop [seen #{x}, cell (cons y more)]
     (if-let [[item & others] cell]
       (if (contains? seen item) false (recur (conj seen item) others))
       true))))

(defn mapv
  "Like map, but gives a vector, at once."
  ([f ^:kiln/walked-once coll]
   (kiln.lang.VectorBuilder/finish
    (reduce (fn [results item] (kiln.lang.VectorBuilder/add results (f item)))
            (kiln.lang.VectorBuilder/start [] coll)
            coll)))
  ([f c1 c2] (into [] (map f c1 c2)))
  ([f c1 c2 c3] (into [] (map f c1 c2 c3)))
  ([f c1 c2 c3 & colls] (into [] (apply map f c1 c2 c3 colls))))

(defn filterv
  "Like filter, but gives a vector, at once."
  [pred ^:kiln/walked-once coll]
  (kiln.lang.VectorBuilder/finish
   (reduce (fn [kept item] (if (pred item) (kiln.lang.VectorBuilder/add kept item) kept))
           (kiln.lang.VectorBuilder/start [] coll)
           coll)))

(defn run!
  "Calls proc on each item, for its effects. Returns nil."
  [proc ^:kiln/walked-once coll]
  (reduce (fn [_ item] (proc item)) nil coll)
  nil)

(defn dorun
  "Forces a lazy sequence, or its first n steps, without holding on to it. Returns nil."
  ([coll]
   (loop [cell (seq coll)]
     (when cell (recur (kiln.lang.Seqs/leap cell)))))
  ([n coll]
   (loop [n n, cell (seq coll)]
     (when (and cell (pos? n)) (recur (dec n) (next cell))))))

(defn doall
  "Forces a lazy sequence, or its first n steps, and returns it."
  ([coll] (dorun coll) coll)
  ([n coll] (dorun n coll) coll))

(defn rand-nth
  "An item of a sequential collection, chosen at random."
  [coll]
  (nth coll (rand-int (count coll))))

(defn shuffle
  "A vector of the items in a random order."
  [coll]
  (let [^objects items (aclone ^objects (.toArray ^java.util.Collection coll))]
    (loop [target (dec (alength items))]
      (when (pos? target)
        (let [chosen (long (rand (inc target))), item (aget items chosen)]
          (aset items chosen (aget items target))
          (aset items target item)
          (recur (dec target)))))
    (into [] items)))
