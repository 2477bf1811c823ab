(ns clojure.walk
  "Transforming nested data of any shape.")

(defn- plain-map?
  "True for the maps whose entries reduce-kv gives in the order of their seq."
  [form]
  (or (instance? clojure.lang.PersistentArrayMap form)
      (instance? clojure.lang.PersistentHashMap form)))

(defn- rebuild
  "A collection of the kind of form, with its metadata, of what f gives for each item."
  [f form]
  (cond
    (list? form) (with-meta (apply list (map f form)) (meta form))
    (instance? clojure.lang.IMapEntry form) (clojure.lang.MapEntry. (f (key form)) (f (val form)))
    (seq? form) (with-meta (doall (map f form)) (meta form))
    (record? form) (reduce (fn [record entry] (conj record (f entry))) form form)
    (plain-map? form) (-> (reduce-kv (fn [built k v] (conj! built (f (clojure.lang.MapEntry. k v))))
                                     (transient (empty form))
                                     form)
                          persistent!
                          (with-meta (meta form)))
    :else (into (empty form) (map f form))))

(defn walk
  "Applies inner to each item of form, if it is a collection, and outer to the whole."
  [inner outer form]
  (outer (if (or (coll? form) (instance? clojure.lang.IMapEntry form)) (rebuild inner form) form)))

(defn postwalk
  "Replaces each part of form by what f gives for it, innermost first."
  [f form]
  (walk #(postwalk f %) f form))

(defn prewalk
  "Replaces each part of form by what f gives for it, and then goes into the replacement."
  [f form]
  (walk #(prewalk f %) identity (f form)))

(defn- announce [part]
  (print "Walked: ")
  (prn part)
  part)

(defn postwalk-demo
  "Prints each part of form in the order that postwalk meets it."
  [form]
  (postwalk announce form))

(defn prewalk-demo
  "Prints each part of form in the order that prewalk meets it."
  [form]
  (prewalk announce form))

(defn- convert-keys [applies? convert form]
  (let [new-key #(if (applies? %) (convert %) %)]
    (postwalk (fn [part]
                (cond
                  (plain-map? part)
                  (persistent! (reduce-kv #(assoc! %1 (new-key %2) %3) (transient {}) part))
                  (map? part) (into {} (map (fn [[k v]] [(new-key k) v]) part))
                  :else part))
              form)))

(defn keywordize-keys
  "m with each string key, at any depth, made a keyword."
  [m]
  (convert-keys string? keyword m))

(defn stringify-keys
  "m with each keyword key, at any depth, made the string of its name."
  [m]
  (convert-keys keyword? name m))

(defn- substitution [smap]
  #(if (contains? smap %) (smap %) %))

(defn prewalk-replace
  "form with each part that is a key of smap replaced by its value, outermost first."
  [smap form]
  (prewalk (substitution smap) form))

(defn postwalk-replace
  "form with each part that is a key of smap replaced by its value, innermost first."
  [smap form]
  (postwalk (substitution smap) form))

(defn macroexpand-all
  "form with every seq in it macroexpanded."
  [form]
  (prewalk #(if (seq? %) (macroexpand %) %) form))
