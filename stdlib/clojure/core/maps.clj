;; Functions of whole maps, and of paths through nested ones.
(in-ns 'clojure.core)

(defn get-in
  "The value at the path ks in nested collections, or else not-found or nil."
  ([m ks] (reduce (fn [level k] (get level k)) m ks))
  ([m ks not-found]
   (loop [level m path (seq ks)]
     (if path
       (let [inner (get level (first path) ::absent)]
         (if (identical? inner ::absent) not-found (recur inner (next path))))
       level))))

(defn- change-at
  "m with f applied at the keys of path from index on. path is a vector that is not empty."
  [m path ^long index f]
  (let [k (nth path index)
        deeper (inc index)]
    (assoc m k (if (< deeper (count path)) (change-at (get m k) path deeper f) (f (get m k))))))

(defn- path-vector
  "The keys of ks as a vector. No keys at all count as the key nil."
  [ks]
  (let [path (if (vector? ks) ks (vec (seq ks)))]
    (if (zero? (count path)) [nil] path)))

(defn- store-at [m path ^long index v]
  (let [k (nth path index)
        deeper (inc index)]
    (assoc m k (if (< deeper (count path)) (store-at (get m k) path deeper v) v))))

(defn assoc-in
  "m with v at the path ks. Missing levels become maps."
  [m ks v]
  (store-at m (path-vector ks) 0 v))

(defn update-in
  "m with the value at the path ks replaced by (f value args...). Missing levels become maps."
  ([m ks f] (change-at m (path-vector ks) 0 f))
  ([m ks f x] (change-at m (path-vector ks) 0 (fn [old] (f old x))))
  ([m ks f x y] (change-at m (path-vector ks) 0 (fn [old] (f old x y))))
  ([m ks f x y & more] (change-at m (path-vector ks) 0 (fn [old] (apply f old x y more)))))

(defn update
  "m with the value of k replaced by (f value args...). A missing value is nil."
  ([m k f] (assoc m k (f (get m k))))
  ([m k f x] (assoc m k (f (get m k) x)))
  ([m k f x y] (assoc m k (f (get m k) x y)))
  ([m k f x y z] (assoc m k (f (get m k) x y z)))
  ([m k f x y z & more] (assoc m k (apply f (get m k) x y z more))))

(defn merge
  "The first map with the entries of the others, the later winning. nil if there is no map."
  ([] nil)
  ([a] (or a nil))
  ([a b] (when (or a b) (conj (or a {}) b)))
  ([a b c] (when (or a b c) (conj (or a {}) b c)))
  ([a b c & more]
   (when (or a b c (some identity more))
     (reduce conj (conj (or a {}) b c) more))))

(defn merge-with
  "As merge, but a key that is already there gets (f earlier-value later-value)."
  {:arglists '([f & maps])}
  ([f] nil)
  ([f a] (or a nil))
  ([f a b] (when (or a b) (kiln.lang.Collections/mergeWith f (or a {}) b)))
  ([f a b & more]
   (when (or a b (some identity more))
     (reduce (fn [result m] (kiln.lang.Collections/mergeWith f result m))
             (kiln.lang.Collections/mergeWith f (or a {}) b)
             more))))

(defn select-keys
  "A map of those entries of map whose keys are in keyseq, with the metadata of map."
  [map keyseq]
  (kiln.lang.Collections/selectKeys map keyseq))

(defn zipmap
  "A map of each key to the value in the same place. It ends with the shorter input."
  ;; It moves past its last value. That makes a stage compute the next, which `iterate` does not.
  [keys ^{:kiln/walked-once true, :kiln/except-stage "iterate"} vals]
  (kiln.lang.Collections/zipMap keys vals))

(defn update-keys
  "A map like m with f applied to each key. f should keep the keys distinct."
  [m f]
  (-> (reduce-kv (fn [built k v] (assoc! built (f k) v)) (transient {}) m)
      persistent!
      (with-meta (meta m))))

(defn update-vals
  "A map like m with f applied to each value."
  [m f]
  (or (kiln.lang.Collections/updateValues m f)
      (let [start (transient (if (instance? clojure.lang.IEditableCollection m) m {}))]
        (with-meta (persistent! (reduce-kv (fn [built k v] (assoc! built k (f v))) start m))
                   (meta m)))))

(defn frequencies
  "A map of each distinct item of coll to how often it occurs."
  [^:kiln/walked-once coll]
  (persistent! (reduce (fn [tally item] (kiln.lang.Collections/tally tally item))
                       (transient {})
                       coll)))

(defn group-by
  "A map of each result of f to a vector of the items of coll that gave it, in order."
  [f ^:kiln/walked-once coll]
  (persistent! (reduce (fn [groups item] (kiln.lang.Collections/addToGroup groups (f item) item))
                       (transient {})
                       coll)))
