;; Reading and changing any collection, persistent or transient, and telling their kinds apart.
(in-ns 'clojure.core)

(defn count
  "The number of items in coll. Also takes nil, text, arrays and java.util collections."
  [coll]
  (kiln.lang.Collections/count coll))

(defn nth
  "The item of coll at index. Beyond the end it gives not-found, or without that throws."
  ([coll index] (kiln.lang.Collections/nth coll (int index)))
  ([coll index not-found] (kiln.lang.Collections/nth coll (int index) not-found)))

(defn get
  "The value of key in a map, set, vector, string or array, or else not-found or nil."
  ([map key] (kiln.lang.Collections/get map key))
  ([map key not-found] (kiln.lang.Collections/get map key not-found)))

(defn contains?
  "True if coll has this key. The keys of a vector, string or array are its indices."
  [coll key]
  (kiln.lang.Collections/contains coll key))

(defn find
  "The entry of map for key, or nil."
  [map key]
  (kiln.lang.Collections/find map key))

(defn conj
  "coll with the items added wherever that is cheapest for its kind. nil counts as a list."
  {:arglists '([] [coll] [coll x] [coll x & xs])}
  ([] [])
  ([coll] coll)
  ([coll x] (kiln.lang.Collections/conj coll x))
  ([coll x y] (conj (conj coll x) y))
  ([coll x y & xs]
   (loop [result (conj coll x y) xs xs]
     (if xs (recur (kiln.lang.Collections/conj result (first xs)) (next xs)) result))))

(defn assoc
  "A map or vector like the given one, with each key bound to the value after it."
  ([map key val] (kiln.lang.Collections/assoc map key val))
  ([map key val & kvs] (kiln.lang.Collections/assocAll map key val kvs)))

(defn dissoc
  "map without these keys."
  {:arglists '([map] [map key] [map key & ks])}
  ([map] map)
  ([map key] (kiln.lang.Collections/dissoc map key))
  ([map k1 k2] (dissoc (dissoc map k1) k2))
  ([map k1 k2 k3] (dissoc (dissoc map k1 k2) k3))
  ([map k1 k2 k3 & ks] (reduce dissoc (dissoc map k1 k2 k3) ks)))

(defn disj
  "set without these items."
  {:arglists '([set] [set key] [set key & ks])}
  ([set] set)
  ([set key] (kiln.lang.Collections/disj set key))
  ([set k1 k2] (disj (disj set k1) k2))
  ([set k1 k2 & ks] (reduce disj (disj set k1 k2) ks)))

(defn keys
  "A seq of the keys of map, in the order of its entries."
  [map]
  (kiln.lang.Collections/keys map))

(defn vals
  "A seq of the values of map, in the order of its entries."
  [map]
  (kiln.lang.Collections/vals map))

(defn key
  "The key of a map entry."
  [e]
  (kiln.lang.Collections/key e))

(defn val
  "The value of a map entry."
  [e]
  (kiln.lang.Collections/val e))

(defn peek
  "The item that pop would remove: the last of a vector, the first of a list or queue."
  [coll]
  (kiln.lang.Collections/peek coll))

(defn pop
  "A vector without its last item, or a list or queue without its first."
  [coll]
  (kiln.lang.Collections/pop coll))

(defn rseq
  "A seq of a vector or sorted collection from its end, made in constant time; nil if empty."
  [rev]
  (kiln.lang.Collections/rseq rev))

(defn subvec
  "The part of v from start up to end, or up to its own end. It shares the storage of v."
  ([v start] (subvec v start (count v)))
  ([v start end] (kiln.lang.Collections/subvec v (int start) (int end))))

(defn empty
  "An empty collection of the same kind as coll, or nil if coll is no collection."
  [coll]
  (kiln.lang.Collections/empty coll))

(defn empty?
  "True if coll has no items."
  [coll]
  (if (instance? clojure.lang.Counted coll)
    (zero? (count coll))
    (nil? (seq coll))))

(defn not-empty
  "coll, or nil if it has no items."
  [coll]
  (if (seq coll) coll nil))

(defn bounded-count
  "The count of coll if that is at hand, and otherwise the count of at most its first n items."
  [n coll]
  (if (counted? coll)
    (count coll)
    (loop [seen 0 items (seq coll)]
      (if (and items (< seen n)) (recur (inc seen) (next items)) seen))))

;; Transients

(defn transient
  "A version of a vector, hash map or hash set that changes in place. coll stays as it is."
  [coll]
  (kiln.lang.Collections/toTransient coll))

(defn persistent!
  "The persistent collection that a transient has become. The transient is of no use afterwards."
  [coll]
  (kiln.lang.Collections/toPersistent coll))

(defn conj!
  "conj for a transient. Go on with the result, which may be another object."
  ([] (transient []))
  ([coll] coll)
  ([coll x] (kiln.lang.Collections/conjInPlace coll x)))

(defn assoc!
  "assoc for a transient. A last key without a value gets nil."
  ([coll key val] (kiln.lang.Collections/assocInPlace coll key val))
  ([coll key val & kvs]
   (loop [result (assoc! coll key val) kvs kvs]
     (if kvs (recur (assoc! result (first kvs) (second kvs)) (nnext kvs)) result))))

(defn dissoc!
  "dissoc for a transient map."
  ([map key] (kiln.lang.Collections/dissocInPlace map key))
  ([map key & ks] (reduce dissoc! (dissoc! map key) ks)))

(defn pop!
  "pop for a transient vector."
  [coll]
  (kiln.lang.Collections/popInPlace coll))

(defn disj!
  "disj for a transient set."
  ([set] set)
  ([set key] (kiln.lang.Collections/disjInPlace set key))
  ([set key & ks] (reduce disj! (disj! set key) ks)))

;; Kinds

(defn seq?
  "True if x is a seq."
  [x]
  (kiln.lang.Collections/isSeq x))

(defn vector?
  "True if x is a vector."
  [x]
  (kiln.lang.Collections/isVector x))

(defn map?
  "True if x is a persistent map or a record."
  [x]
  (kiln.lang.Collections/isMap x))

(defn set?
  "True if x is a persistent set."
  [x]
  (kiln.lang.Collections/isSet x))

(defn list?
  "True if x is a list or a queue, which most seqs are not."
  [x]
  (instance? clojure.lang.IPersistentList x))

(defn coll?
  "True if x is a persistent collection."
  [x]
  (instance? clojure.lang.IPersistentCollection x))

(defn sequential?
  "True if x keeps its items in an order that matters to =."
  [x]
  (instance? clojure.lang.Sequential x))

(defn associative?
  "True if x supports assoc."
  [x]
  (instance? clojure.lang.Associative x))

(defn counted?
  "True if x knows its count without a walk."
  [x]
  (instance? clojure.lang.Counted x))

(defn sorted?
  "True if x is a sorted collection."
  [x]
  (instance? clojure.lang.Sorted x))

(defn reversible?
  "True if x supports rseq."
  [x]
  (instance? clojure.lang.Reversible x))

(defn indexed?
  "True if x supports nth without a walk."
  [x]
  (instance? clojure.lang.Indexed x))

(defn seqable?
  "True if x is something that seq takes."
  [x]
  (kiln.lang.Collections/isSeqable x))

(defn map-entry?
  "True if x is an entry of a map."
  [x]
  (instance? java.util.Map$Entry x))
