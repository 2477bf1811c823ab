;; Making collections from their items.
(in-ns 'clojure.core)

(defn list
  "A list of the arguments."
  [& items]
  (kiln.lang.Collections/list items))

(defn- prepend-all
  "A seq of the leading items of args, followed by the items of its last one."
  [args]
  (let [more (next args)]
    (if more (cons (first args) (prepend-all more)) (seq (first args)))))

(defn list*
  "A seq of the leading arguments followed by the items of the last."
  ([args] (seq args))
  ([a args] (cons a args))
  ([a b args] (cons a (cons b args)))
  ([a b c args] (cons a (cons b (cons c args))))
  ([a b c d & more] (cons a (cons b (cons c (cons d (prepend-all more)))))))

(defn vector
  "A vector of the arguments."
  ([] [])
  ([a] [a])
  ([a b] [a b])
  ([a b c] [a b c])
  ([a b c d] [a b c d])
  ([a b c d & more] (kiln.lang.VectorBuilder/vec (cons a (cons b (cons c (cons d more)))))))

(defn vec
  "A vector of the items of coll, without metadata."
  [^:kiln/walked-once coll]
  (kiln.lang.VectorBuilder/vec coll))

(defn hash-map
  "A hash map of keys and values in turn. A repeated key takes its last value."
  ([] {})
  ([& keyvals] (kiln.lang.Collections/hashMap keyvals)))

(defn array-map
  "A map that keeps these keys in the order given. A repeated key takes its last value."
  [& keyvals]
  (kiln.lang.Collections/arrayMap keyvals))

(defn hash-set
  "A hash set of the arguments."
  [& keys]
  (kiln.lang.Collections/hashSet keys))

(defn set
  "A set of the items of coll, without metadata."
  [^:kiln/walked-once coll]
  (if (set? coll)
    (with-meta coll nil)
    (let [items (if (instance? clojure.lang.IReduceInit coll)
                  coll
                  (kiln.lang.Collections/seqIfUserDefined coll))]
      (persistent! (reduce conj! (transient #{}) items)))))

(defn sorted-map
  "A map of keys and values in turn, in the order of compare."
  [& keyvals]
  (kiln.lang.Collections/sortedMap nil keyvals))

(defn sorted-map-by
  "A map of keys and values in turn, in the order of comparator."
  [comparator & keyvals]
  (kiln.lang.Collections/sortedMap comparator keyvals))

(defn sorted-set
  "A set of the arguments, in the order of compare."
  [& keys]
  (kiln.lang.Collections/sortedSet nil keys))

(defn sorted-set-by
  "A set of the keys, in the order of comparator."
  [comparator & keys]
  (kiln.lang.Collections/sortedSet comparator keys))

(defn seq-to-map-for-destructuring
  "The map that keyword arguments stand for: pairs and then perhaps a map, or one lone item."
  [s]
  (kiln.lang.Collections/mapFromSeq s))

(defn into
  "to with each item of from added by conj, after passing through xform if that is given."
  ([] [])
  ([to] to)
  ([to ^:kiln/walked-once from]
   (if (instance? clojure.lang.IEditableCollection to)
     (with-meta (kiln.lang.VectorBuilder/finish
                 (reduce (fn [built item] (kiln.lang.VectorBuilder/add built item))
                         (kiln.lang.VectorBuilder/start to from)
                         from))
                (meta to))
     (reduce conj to from)))
  ([to xform ^:kiln/walked-once from]
   (if (instance? clojure.lang.IEditableCollection to)
     (transduce xform
                (fn
                  ([built] (with-meta (persistent! built) (meta to)))
                  ([built item] (conj! built item)))
                (transient to)
                from)
     (transduce xform conj to from))))
