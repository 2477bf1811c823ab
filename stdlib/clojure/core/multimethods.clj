;; Hierarchies and multimethods.
(in-ns 'clojure.core)

(defn bases
  "A seq of the direct superclass and interfaces of class c."
  [^Class c]
  (when c
    (let [interfaces (seq (.getInterfaces c))]
      (if-let [superclass (.getSuperclass c)]
        (cons superclass interfaces)
        interfaces))))

(defn supers
  "The set of all the superclasses and interfaces of class c, or nil."
  [c]
  (not-empty (set (rest (tree-seq any? bases c)))))

(defn make-hierarchy
  "An empty hierarchy, for derive and isa?."
  []
  {:parents {} :descendants {} :ancestors {}})

;; Nil until the first derive, so that a program that has none does nothing for it at start-up.
(def ^:private ^:redef global-hierarchy nil)

(defn isa?
  "True if child equals parent or descends from it, through derive or as a class. Vectors are compared
  item by item."
  ([child parent] (isa? global-hierarchy child parent))
  ([h child parent] (kiln.lang.Dispatch/isa h child parent)))

(defn parents
  "The set of the direct parents of tag, through derive or as a class, or nil."
  ([tag] (parents global-hierarchy tag))
  ([h tag]
   (let [derived (get (:parents h) tag)]
     (not-empty (if (class? tag) (into (set (bases tag)) derived) derived)))))

(defn ancestors
  "The set of all that tag descends from, through derive or as a class, or nil."
  ([tag] (ancestors global-hierarchy tag))
  ([h tag]
   (let [derived #(get (:ancestors h) %)]
     (not-empty (if (class? tag)
                  (let [classes (set (supers tag))]
                    (into classes (mapcat derived) (cons tag classes)))
                  (derived tag))))))

(defn descendants
  "The set of all that has been derived from tag, or nil. Tag cannot be a class."
  ([tag] (descendants global-hierarchy tag))
  ([h tag]
   (when (class? tag)
     (throw (new UnsupportedOperationException "Can't get descendants of classes")))
   (not-empty (get (:descendants h) tag))))

(defn- add-relatives
  "Adds the set relatives to the set that relation has for each of tags."
  [relation tags relatives]
  (reduce (fn [relation tag] (assoc relation tag (into (get relation tag #{}) relatives)))
          relation
          tags))

(defn derive
  "Makes parent a parent of tag: in hierarchy h, which it returns, or else globally, where names must
  have a namespace."
  ([tag parent]
   (assert (namespace parent))
   (assert (or (class? tag) (and (instance? clojure.lang.Named tag) (namespace tag))))
   (alter-var-root #'global-hierarchy #(derive (or % (make-hierarchy)) tag parent))
   nil)
  ([h tag parent]
   (assert (not= tag parent))
   (assert (or (class? tag) (instance? clojure.lang.Named tag)))
   (assert (instance? clojure.lang.Named parent))
   (let [{direct :parents, above :ancestors, below :descendants} h
         lower (cons tag (below tag))
         upper (cons parent (above parent))]
     (cond (contains? (direct tag) parent)
           h

           (contains? (above tag) parent)
           (throw (new Exception (print-str tag "already has" parent "as ancestor")))

           (contains? (above parent) tag)
           (throw (new Exception (print-str "Cyclic derivation:" parent "has" tag "as ancestor")))

           :else
           {:parents (add-relatives direct [tag] [parent])
            :ancestors (add-relatives above lower upper)
            :descendants (add-relatives below upper lower)}))))

(defn underive
  "Undoes a derive: in hierarchy h, which it returns, or else globally."
  ([tag parent]
   (alter-var-root #'global-hierarchy underive tag parent)
   nil)
  ([h tag parent]
   (if (contains? ((:parents h) tag) parent)
     (reduce (fn [rebuilt [child its-parents]] (reduce #(derive %1 child %2) rebuilt its-parents))
             (make-hierarchy)
             (update (:parents h) tag disj parent))
     h)))

(defmacro defmulti
  "Defines a function that calls the method for (dispatch-fn args...), unless name already is one.
  The options are :default, the dispatch value to fall back on, and :hierarchy, a reference."
  {:arglists '([name docstring? attr-map? dispatch-fn & options])}
  [name & more]
  (when-not (symbol? name)
    (reject-form "defmulti requires a symbol as its name, not" name))
  (let [[doc more] (if (string? (first more)) [{:doc (first more)} (next more)] [nil more])
        [attributes more] (if (map? (first more)) [(first more) (next more)] [nil more])
        name (vary-meta name merge attributes doc)
        options (next more)]
    (when (or (nil? more)
              (odd? (count options))
              (not-every? #{:default :hierarchy} (take-nth 2 options)))
      (reject-form "defmulti takes a dispatch function and then only :default and :hierarchy" more))
    (let [{:keys [default hierarchy] :or {default :default, hierarchy `#'global-hierarchy}} options]
      `(when-not (kiln.lang.Dispatch/holdsMultiFn (def ~name))
         (def ~name (new clojure.lang.MultiFn ~(str name) ~(first more) ~default ~hierarchy))))))

(defmacro defmethod
  "Makes (fn ...fn-tail) the method of multifn for dispatch-val."
  [multifn dispatch-val & fn-tail]
  `(. ~(vary-meta multifn assoc :tag 'clojure.lang.MultiFn) ~'addMethod ~dispatch-val (fn ~@fn-tail)))

(defn remove-method
  "Removes the method for dispatch-val."
  [^clojure.lang.MultiFn multifn dispatch-val]
  (.removeMethod multifn dispatch-val))

(defn remove-all-methods
  "Removes every method and preference."
  [^clojure.lang.MultiFn multifn]
  (.reset multifn))

(defn prefer-method
  "Makes the method for the first dispatch value win where both apply."
  [^clojure.lang.MultiFn multifn dispatch-val-x dispatch-val-y]
  (.preferMethod multifn dispatch-val-x dispatch-val-y))

(defn methods
  "A map from each dispatch value to its method."
  [^clojure.lang.MultiFn multifn]
  (.getMethodTable multifn))

(defn get-method
  "The method that dispatch-val selects, which may be the default one, or nil."
  [^clojure.lang.MultiFn multifn dispatch-val]
  (.getMethod multifn dispatch-val))

(defn prefers
  "A map from each preferred dispatch value to the set of those that it wins over."
  [^clojure.lang.MultiFn multifn]
  (.getPreferTable multifn))
