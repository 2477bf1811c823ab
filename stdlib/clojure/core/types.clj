;; Defining types: deftype, reify and interfaces, and struct maps.
(in-ns 'clojure.core)

(defn- plain-parameters
  "The parameters with a symbol for each pattern, and bindings that take those symbols apart."
  [params]
  (let [plain (with-meta (mapv #(if (symbol? %) % (gensym "argument__")) params) (meta params))]
    [plain (into [] (comp (remove #(symbol? (first %))) cat) (map vector params plain))]))

(defn- method-form
  "A method as deftype* and reify* take it: an unqualified name, and plain symbols as parameters."
  [[method params & body :as spec]]
  (when-not (and (symbol? method) (vector? params) (seq params))
    (reject-form "A method is written (name [this args*] body), once for each arity, not" spec))
  (when (some #{'&} params)
    (reject-form "A method cannot take rest arguments" spec))
  (let [[plain patterns] (plain-parameters params)]
    (with-meta (list* (if (namespace method) (with-meta (symbol (name method)) (meta method)) method)
                      (if (seq patterns) plain params)
                      (if (seq patterns) [`(let ~patterns ~@body)] body))
               (meta spec))))

(defn- hinted-type
  "The name of the primitive type, or else the class, that the hint of a parameter asks for."
  [param]
  (let [tag (:tag (meta param))
        tag (if (string? tag) (symbol tag) tag)
        arrays '{objects Object/1, ints int/1, longs long/1, shorts short/1, bytes byte/1
                 chars char/1, floats float/1, doubles double/1, booleans boolean/1}
        resolved (if (symbol? tag) (resolve (get arrays tag tag)) tag)]
    (or ('#{long int short byte double float char boolean} tag)
        (if (class? resolved) resolved Object))))

(defn- argument-test
  "Code that tells whether argument suits a parameter of this type, given those of all overloads."
  [type rivals argument]
  (let [boxes {'long Long, 'int Integer, 'short Short, 'byte Byte
               'double Double, 'float Float, 'char Character, 'boolean Boolean}]
    (cond (= type Object) true
          (class? type) `(or (nil? ~argument) (instance? ~type ~argument))
          (and (= type 'int) (not-any? #{'long Object} rivals)) `(int? ~argument)
          :else `(instance? ~(boxes type) ~argument))))

(defn- dispatcher
  "For methods that differ only in the hints of their parameters, the one that serves a call without
  hints. It takes the most specific of them that suits the classes of its arguments."
  [overloads]
  (let [[method params] (first overloads)
        types-of #(mapv hinted-type (rest (second %)))
        specificity #(if (class? %) (count (supers %)) 1000)
        [instance & arguments :as all] (mapv (fn [_] (gensym "argument__")) params)
        rivals (apply map vector (map types-of overloads))
        clauses (mapcat (fn [overload]
                          (let [tags (mapv #(:tag (meta %) `Object) (rest (second overload)))]
                            [`(and ~@(map argument-test (types-of overload) rivals arguments))
                             `(. ~instance ~(with-meta method {:param-tags tags}) ~@arguments)]))
                        (sort-by #(- (transduce (map specificity) + (types-of %))) overloads))]
    (when (apply distinct? (map types-of overloads))
      (list (with-meta method {:kiln/dispatcher true})
            all
            `(cond ~@clauses
                   :else (throw (new IllegalArgumentException
                                     ~(str "No overload of " method " takes these arguments"))))))))

(defn- with-dispatchers [methods]
  (let [signature (fn [[method params]] [method (count params)])
        groups (group-by signature methods)]
    (if (== (count groups) (count methods))
      methods
      (concat methods
              (keep #(when (next %) (dispatcher %)) (map groups (distinct (map signature methods))))))))

(defn- interfaces-and-methods
  "A vector of the interfaces that specs name, followed by all their methods."
  [specs]
  (let [[_ specs] (leading-options specs)
        interfaces (remove seq? specs)]
    (when-let [culprit (seq (remove symbol? interfaces))]
      (reject-form "Expected the name of a protocol or an interface, not" (first culprit)))
    (cons (filterv #(not (contains? '#{Object java.lang.Object} %)) interfaces)
          (map method-form (filter seq? specs)))))

(defn- check-type-header [macro type fields]
  (when-not (symbol? type)
    (reject-form (str macro " requires a symbol as its name, not") type))
  (when-not (and (vector? fields) (every? symbol? fields))
    (reject-form (str macro " requires a vector of symbols as its fields, not") fields))
  (when-let [reserved (some '#{__meta __extmap __hash __hasheq} fields)]
    (reject-form (str macro " cannot have a field with this reserved name") reserved)))

(defn- factory-name [prefix type] (symbol (str prefix type)))

(defn- positional-factory
  "The definition of ->Type. A function has at most twenty parameters before its rest."
  [type fields]
  (let [factory (factory-name "->" type)
        params (mapv #(with-meta % nil) fields)
        doc (str "Makes a " (class-symbol type) " from the values of its fields.")
        construct `(new ~(class-symbol type) ~@params)]
    (if (<= (count params) 20)
      (list `defn factory doc params construct)
      `(defn ~factory ~doc [~@(subvec params 0 20) ~'& others#]
         (when-not (== ~(- (count params) 20) (count others#))
           (throw (new clojure.lang.ArityException (int (+ 20 (count others#))) ~(str factory))))
         (let [~(subvec params 20) others#] ~construct)))))

(defn- names-other-var?
  "Whether the symbol names a var that is known to hold no protocol."
  [interface]
  (let [may-be-class? (and (simple-symbol? interface) (.contains (name interface) "."))
        ^clojure.lang.Var v (when-not may-be-class? (resolve interface))]
    (and (var? v)
         (not (kiln.lang.Compilation/hasClass (str (namespace-munge (.-ns v)) "." (munge (name (.-sym v))))))
         (.hasRoot v)
         (nil? (:on-interface @v)))))

(defn- type-definition
  "The deftype* of a type, in the JVM's form, which libraries take apart and rewrite."
  [type fields interfaces methods]
  ;; There a var without a protocol gives nil, which such a library may go on to remove.
  (let [strays (filterv #(and (symbol? %) (names-other-var? %)) interfaces)]
    `(deftype* ~(symbol (str *ns*) (name type)) ~(class-symbol type) ~fields
               :implements ~(with-meta (replace (zipmap strays (repeat nil)) interfaces) {:kiln/stray (first strays)})
               ~@methods)))

(defmacro ^:private restate-deftype
  "The analyzer hands the JVM's deftype* to this, and gets its own."
  [tag class-name fields & options+methods]
  (let [[{interfaces :implements} methods] (leading-options options+methods)
        interfaces (mapv #(or % (:kiln/stray (meta interfaces))) interfaces)
        ;; The JVM drops the namespace that a syntax-quote gives a field.
        fields (into (empty fields) (map #(if (qualified-symbol? %) (with-meta (symbol (name %)) (meta %)) %)) fields)
        name (if (= class-name (class-symbol (name tag))) (symbol (name tag)) class-name)]
    (if-let [own (own-record-methods fields methods)]
      `(deftype* ~name :record ~(subvec fields 0 (- (count fields) (count (hidden-record-fields))))
                 ~(filterv (complement (set (record-interfaces))) interfaces) ~@(with-dispatchers own))
      `(deftype* ~name :type ~fields ~interfaces ~@(with-dispatchers methods)))))

(defmacro deftype
  "Defines a class with these fields, and ->Name to make one. Specs are protocols and interfaces, each
  followed by its methods. A field marked ^:unsynchronized-mutable or ^:volatile-mutable takes set!."
  {:arglists '([name [& fields] & opts+specs])}
  [name fields & specs]
  (check-type-header "deftype" name fields)
  (let [[interfaces & methods] (interfaces-and-methods specs)]
    `(do ~(type-definition name fields (conj interfaces 'clojure.lang.IType) methods)
         ~(positional-factory name fields)
         ~(class-symbol name))))

(defmacro reify
  "An object that implements protocols and interfaces, each followed by its methods, which can use the
  locals around them."
  [& opts+specs]
  (let [[interfaces & methods] (interfaces-and-methods opts+specs)]
    (with-meta (list* 'reify* interfaces (with-dispatchers methods)) (meta &form))))

(defmacro definterface
  "Defines an interface for deftype, defrecord and reify. Its methods are called as (.name x args)."
  [name & sigs]
  (when-not (symbol? name)
    (reject-form "definterface requires a symbol as its name, not" name))
  `(do (deftype* ~name :interface [] [] ~@sigs)
       ~(class-symbol name)))

(defmacro gen-interface
  "Defines the interface with the full :name, which :extends a vector of others. :methods is a vector
  of [name [parameter-types] result-type]."
  [& options]
  (let [{interface :name, :keys [extends methods]} (apply hash-map options)
        hinted (fn [symbol type] (with-meta symbol {:tag type}))
        signature (fn [[method parameters result]]
                    (list (hinted (symbol (name method)) result) (mapv #(hinted (gensym "parameter") %) parameters)))]
    (when-not (or (symbol? interface) (string? interface))
      (reject-form "gen-interface requires a symbol or a string as its :name, not" interface))
    `(deftype* ~(symbol (str interface)) :interface [] ~(mapv #(if (string? %) (symbol %) %) extends)
               ~@(map signature methods))))

;; Struct maps, which records have replaced

(defn create-struct
  "A basis for struct maps that always have these keys, in this order."
  [& keys]
  (clojure.lang.PersistentStructMap/createSlotMap keys))

(defmacro defstruct
  "Defines name as (create-struct keys...)."
  [name & keys]
  `(def ~name (create-struct ~@keys)))

(defn struct
  "A struct map of basis s with these values for its keys, in order, and nil for the rest."
  [s & vals]
  (clojure.lang.PersistentStructMap/construct s vals))

(defn struct-map
  "A struct map of basis s with these keys and values, which may go beyond the basis."
  [s & inits]
  (loop [result (struct s), remaining inits]
    (cond (nil? remaining) result
          (next remaining) (recur (assoc result (first remaining) (second remaining)) (nnext remaining))
          :else (throw (new IllegalArgumentException
                            (str "No value supplied for key: " (first remaining)))))))

(defn accessor
  "A function that reads key from a struct map of basis s."
  [s key]
  (when-not (contains? (struct s) key)
    (throw (new IllegalArgumentException "Not a key of struct")))
  (fn [^clojure.lang.PersistentStructMap m]
    (if (identical? s (.basis m))
      (get m key)
      (throw (new RuntimeException "Accessor/struct mismatch")))))

(defn resultset-seq
  "A lazy seq of the rows of a java.sql.ResultSet, as struct maps. The keys are the columns' labels in lower case."
  [^java.sql.ResultSet rs]
  (let [^java.sql.ResultSetMetaData described (.getMetaData rs)
        columns (vec (range 1 (inc (.getColumnCount described))))
        labels (map #(keyword (.toLowerCase ^String (.getColumnLabel described (int %)))) columns)
        _ (when-not (apply distinct? labels) (throw (Exception. "ResultSet must have unique column labels")))
        basis (apply create-struct labels)]
    ((fn rows []
       (when (.next rs)
         (cons (apply struct basis (mapv #(.getObject rs (int %)) columns)) (lazy-seq (rows))))))))
