;; Equality, hashes, order and sorting.
(in-ns 'clojure.core)

(defn =
  "True if all arguments are equal by value. Numbers are equal only within one category."
  ([x] true)
  ([x y] (kiln.lang.Collections/equiv x y))
  ([x y & more]
   (loop [a x b y more more]
     (if (kiln.lang.Collections/equiv a b)
       (if more (recur b (first more) (next more)) true)
       false))))

(defn not=
  "True unless all arguments are equal."
  {:tag Boolean}
  ([x] false)
  ([x y] (if (= x y) false true))
  ([x y & more] (if (apply = x y more) false true)))

(defn identical?
  "True if x and y are one object."
  [x y]
  (kiln.lang.Collections/identical x y))

(defn compare
  "Negative, zero or positive as x comes before, with or after y. nil comes first."
  [x y]
  (kiln.lang.Collections/compare x y))

(defn hash
  "The hash of x that agrees with =."
  [x]
  (kiln.lang.Collections/hash x))

(defn mix-collection-hash
  "Finishes the hash of a collection from the combined hashes of its items and their number."
  ^long [^long hash-basis ^long count]
  (kiln.lang.Collections/mixHash hash-basis count))

(defn hash-ordered-coll
  "The hash that a vector of the items of the Iterable coll would have."
  ^long [coll]
  (kiln.lang.Collections/hashOrdered coll))

(defn hash-unordered-coll
  "The hash that a set of the items of the Iterable coll would have."
  ^long [coll]
  (kiln.lang.Collections/hashUnordered coll))

(defn hash-combine
  "Mixes the hashCode of y into the hash x."
  [x y]
  (kiln.lang.Collections/combineHashes (int x) (kiln.lang.Collections/javaHash y)))

(defn- known-order
  "Tells the runtime which comparator this is, by the numbers of its KnownOrder."
  ^long [comp]
  (cond (identical? comp compare) 1
        (identical? comp <) 2
        (identical? comp >) 3
        :else 0))

(defn sort
  "The items of coll in the order of comp, or of compare. Ties keep their order."
  ([^:kiln/walked-once coll] (kiln.lang.Collections/sort nil 0 coll))
  ([comp ^:kiln/walked-once coll] (kiln.lang.Collections/sort comp (known-order comp) coll)))

(defn- accessor?
  "True if f has no effects on plain data, so that nobody can count its calls."
  [f]
  (or (keyword? f) (identical? f key) (identical? f val) (identical? f first) (identical? f second)
      (identical? f peek) (identical? f count) (identical? f name) (identical? f identity)
      (identical? f -)))

(defn sort-by
  "As sort, but compares what keyfn gives for the items."
  ([keyfn ^:kiln/walked-once coll] (kiln.lang.Collections/sortBy keyfn (accessor? keyfn) nil 1 coll))
  ([keyfn comp ^:kiln/walked-once coll]
   (kiln.lang.Collections/sortBy keyfn (accessor? keyfn) comp (known-order comp) coll)))

(defn- within-bound
  "A predicate on the items of sc: whether the key stands to limit as test asks."
  [^clojure.lang.Sorted sc test limit]
  (let [order (.comparator sc)]
    (fn [item] (test (.compare order (.entryKey sc item) limit) 0))))

(defn- seq-from-bound [^clojure.lang.Sorted sc ascending? test limit]
  (when-let [items (.seqFrom sc limit (boolean ascending?))]
    (if ((within-bound sc test limit) (first items)) items (next items))))

(defn- seq-between
  "nil if sc has no key at or beyond first-key, and otherwise a seq that may be empty."
  [^clojure.lang.Sorted sc ascending? first-test first-key last-test last-key]
  (when (.seqFrom sc first-key (boolean ascending?))
    (take-while (within-bound sc last-test last-key)
                (seq-from-bound sc ascending? first-test first-key))))

(defn subseq
  "The items of the sorted collection sc, ascending, whose keys pass each test: <, <=, > or >=."
  ([^clojure.lang.Sorted sc test key]
   (if (or (identical? test >) (identical? test >=))
     (seq-from-bound sc true test key)
     (take-while (within-bound sc test key) (.seq sc true))))
  ([sc start-test start-key end-test end-key]
   (seq-between sc true start-test start-key end-test end-key)))

(defn rsubseq
  "As subseq, but descending."
  ([^clojure.lang.Sorted sc test key]
   (if (or (identical? test <) (identical? test <=))
     (seq-from-bound sc false test key)
     (take-while (within-bound sc test key) (.seq sc false))))
  ([sc start-test start-key end-test end-key]
   (seq-between sc false end-test end-key start-test start-key)))
