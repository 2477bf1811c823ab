;; defrecord. It expands as on the JVM, to a deftype* with every method of a map, so that a library
;; can replace some of them. A record that still has them all gets the runtime's, which are faster.
(in-ns 'clojure.core)

(defn- hidden-record-fields []
  '[__meta __extmap ^int ^:unsynchronized-mutable __hash ^int ^:unsynchronized-mutable __hasheq])

(defn- record-interfaces []
  '[clojure.lang.IRecord clojure.lang.IHashEq clojure.lang.IObj clojure.lang.ILookup clojure.lang.IPersistentMap
    java.util.Map java.io.Serializable])

(defn- imap-cons
  "Adds an entry, a vector of a key and a value, or the entries of a map to the map m, by way of assoc."
  [m addition]
  (cond (instance? java.util.Map$Entry addition) (assoc m (key addition) (val addition))
        (vector? addition) (assoc m (nth addition 0) (nth addition 1))
        :else (reduce (fn [m entry] (assoc m (key entry) (val entry))) m (seq addition))))

(defn- persistent-map-methods [class-name fields]
  (let [ks (map keyword fields)
        k (gensym "key"), v (gensym "value"), other (gensym "other")
        copy (fn [values metadata others] `(new ~class-name ~@values ~metadata ~others))]
    [`(meta [_#] ~'__meta)
     `(withMeta [_# ~v] ~(copy fields v '__extmap))
     `(count [_#] (+ ~(count fields) (count ~'__extmap)))
     `(seq [_#] (seq (into ~(mapv #(list 'new 'clojure.lang.MapEntry %1 %2) ks fields) ~'__extmap)))
     `(iterator [this#] (new clojure.lang.SeqIterator (seq this#)))
     `(valAt [this# ~k] (get this# ~k nil))
     `(valAt [_# ~k ~v] (case ~k ~@(interleave ks fields) (get ~'__extmap ~k ~v)))
     `(containsKey [this# ~k] (not (identical? this# (get this# ~k this#))))
     `(entryAt [this# ~k] (when (contains? this# ~k) (new clojure.lang.MapEntry ~k (get this# ~k))))
     `(assoc [_# ~k ~v]
        (case ~k
          ~@(mapcat (fn [field] [(keyword field) (copy (replace {field v} fields) '__meta '__extmap)]) fields)
          ~(copy fields '__meta `(assoc ~'__extmap ~k ~v))))
     `(without [this# ~k]
        (if (contains? ~(set ks) ~k)
          (with-meta (dissoc (into {} this#) ~k) ~'__meta)
          ~(copy fields '__meta `(not-empty (dissoc ~'__extmap ~k)))))
     `(cons [this# ~v] (imap-cons this# ~v))
     `(empty [_#] (throw (new UnsupportedOperationException ~(str "Can't create empty: " class-name))))
     `(equiv [this# ~other]
        (or (identical? this# ~other)
            (and (instance? ~class-name ~other)
                 ~@(for [field (conj fields '__extmap)]
                     `(= ~field (. ~(with-meta other {:tag class-name}) ~(symbol (str "-" field))))))))
     `(equals [this# ~other] (clojure.lang.APersistentMap/mapEquals this# ~other))
     `(hashCode [this#]
        (if (zero? ~'__hash) (set! ~'__hash (clojure.lang.APersistentMap/mapHash this#)) ~'__hash))
     `(hasheq [this#]
        (if (zero? ~'__hasheq)
          (set! ~'__hasheq (int (bit-xor ~(hash class-name) (clojure.lang.APersistentMap/mapHasheq this#))))
          ~'__hasheq))]))

(defn- java-map-methods []
  (let [refusal `(throw (new UnsupportedOperationException))]
    [`(size [this#] (count this#))
     `(isEmpty [this#] (zero? (count this#)))
     `(get [this# key#] (get this# key#))
     `(containsValue [this# value#] (boolean (some #(= value# %) (vals this#))))
     `(keySet [this#] (set (keys this#)))
     `(values [this#] (vals this#))
     `(entrySet [this#] (set this#))
     `(put [_# key# value#] ~refusal)
     `(putAll [_# entries#] ~refusal)
     `(remove [_# key#] ~refusal)
     `(clear [_#] ~refusal)]))

(defn- record-definition [type fields interfaces methods]
  (let [usual (into (persistent-map-methods (class-symbol type) (mapv #(with-meta % nil) fields)) (java-map-methods))]
    (type-definition type
                     (with-meta (into fields (hidden-record-fields)) {:kiln/record-methods (set usual)})
                     (into interfaces (record-interfaces))
                     (concat methods usual))))

(defn- own-record-methods
  "The methods that the program gave to defrecord. Nil unless this is a record with all its usual ones."
  [fields methods]
  (when-let [usual (:kiln/record-methods (meta fields))]
    (let [own (filterv (complement usual) methods)]
      (when (== (count methods) (+ (count own) (count usual)))
        own))))

(defmacro defrecord
  "Like deftype, but an instance is also a persistent map from the fields' keywords, which equals
  only records of its class. Also defines map->Name."
  {:arglists '([name [& fields] & opts+specs])}
  [name fields & specs]
  (check-type-header "defrecord" name fields)
  (when-let [mutable (some #(when (some (or (meta %) {}) [:volatile-mutable :unsynchronized-mutable]) %)
                           fields)]
    (reject-form "A record cannot have a mutable field" mutable))
  (let [from-map (factory-name "map->" name)
        [interfaces & methods] (interfaces-and-methods specs)]
    `(do (declare ~(factory-name "->" name) ~from-map)
         ~(record-definition name fields interfaces methods)
         ~(positional-factory name fields)
         (defn ~from-map
           ~(str "Makes a " (class-symbol name) " from a map of keywords to values.")
           [~'m]
           (kiln.lang.Dispatch/recordFromMap
            ~(class-symbol name)
            (if (instance? clojure.lang.MapEquivalence ~'m) ~'m (into {} ~'m))))
         ~(class-symbol name))))

(defn record?
  "True if x is a record."
  [x]
  (instance? clojure.lang.IRecord x))
