;; Defining types: deftype, defrecord, reify and definterface.
(in-ns 'clojure.core)

(defn- method-form
  "A method as deftype* and reify* take it: an unqualified name, and plain symbols as parameters."
  [[method params & body :as spec]]
  (when-not (and (symbol? method) (vector? params) (seq params))
    (reject-form "A method is written (name [this args*] body), once for each arity, not" spec))
  (when (some #{'&} params)
    (reject-form "A method cannot take rest arguments" spec))
  (let [plain (with-meta (mapv #(if (symbol? %) % (gensym "argument")) params) (meta params))
        patterns (into [] (comp (remove #(symbol? (first %))) cat) (map vector params plain))]
    (with-meta (list* (if (namespace method) (with-meta (symbol (name method)) (meta method)) method)
                      (if (seq patterns) plain params)
                      (if (seq patterns) [`(let ~patterns ~@body)] body))
               (meta spec))))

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

(defmacro deftype
  "Defines a class with these fields, and ->Name to make one. Specs are protocols and interfaces, each
  followed by its methods. A field marked ^:unsynchronized-mutable or ^:volatile-mutable takes set!."
  {:arglists '([name [& fields] & opts+specs])}
  [name fields & specs]
  (check-type-header "deftype" name fields)
  (let [[interfaces & methods] (interfaces-and-methods specs)]
    `(do (deftype* ~name :type ~fields ~(conj interfaces 'clojure.lang.IType) ~@methods)
         ~(positional-factory name fields)
         ~(class-symbol name))))

(defmacro defrecord
  "Like deftype, but an instance is also a persistent map from the fields' keywords, which equals
  only records of its class. Also defines map->Name."
  {:arglists '([name [& fields] & opts+specs])}
  [name fields & specs]
  (check-type-header "defrecord" name fields)
  (when-let [mutable (some #(when (some (or (meta %) {}) [:volatile-mutable :unsynchronized-mutable]) %)
                           fields)]
    (reject-form "A record cannot have a mutable field" mutable))
  (let [from-map (factory-name "map->" name)]
    `(do (declare ~(factory-name "->" name) ~from-map)
         (deftype* ~name :record ~fields ~@(interfaces-and-methods specs))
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

(defmacro reify
  "An object that implements protocols and interfaces, each followed by its methods, which can use the
  locals around them."
  [& opts+specs]
  (with-meta (cons 'reify* (interfaces-and-methods opts+specs)) (meta &form)))

(defmacro definterface
  "Defines an interface for deftype, defrecord and reify. Its methods are called as (.name x args)."
  [name & sigs]
  (when-not (symbol? name)
    (reject-form "definterface requires a symbol as its name, not" name))
  `(do (deftype* ~name :interface [] [] ~@(map first sigs))
       ~(class-symbol name)))

(defn- proxy-arities
  "The ([this params*] body) forms of a proxy's method."
  [[_ & tail]]
  (map (fn [[params & body]] (cons (into ['this] params) body))
       (if (vector? (first tail)) [tail] tail)))

(defn- stream-proxy [^Class base interfaces specs]
  (let [by-name (zipmap (map (comp keyword name first) specs) (map proxy-arities specs))
        takes? (fn [method n]
                 (boolean (some (fn [[params]] (or (some #{'&} params) (== (count params) (inc n))))
                                (by-name method))))]
    `(let [~(with-meta 'stream {:tag (symbol (.getName base))})
           (kiln.lang.Proxies/stream ~(symbol (.getName base))
                                     ~(contains? interfaces clojure.lang.IDeref)
                                     ~(update-vals by-name #(cons `fn %))
                                     ~(or (takes? :read 0) (takes? :write 1))
                                     ~(or (takes? :read 3) (takes? :write 3)))]
       ~'stream)))

(defmacro proxy
  "Makes an object with these methods, each (name [params*] body) or (name ([params*] body)+), in
  which `this` is the object. Kiln can extend Object with any interfaces; Reader, Writer, InputStream
  and OutputStream; and ThreadLocal with an initialValue."
  [class-and-interfaces args & fs]
  (let [classes (map resolve class-and-interfaces)
        base (first (concat (remove #(and (class? %) (.isInterface ^Class %)) classes) [Object]))
        interfaces (disj (set classes) base)
        overrides-only? (fn [names] (and (empty? args) (every? #(names (name (first %))) fs)))]
    (cond
      (and (= base Object) (empty? args) (not-any? #{'&} (mapcat first (mapcat proxy-arities fs))))
      `(reify ~@class-and-interfaces
         ~@(mapcat (fn [spec] (map #(cons (first spec) %) (proxy-arities spec))) fs))

      (and (#{java.io.Reader java.io.Writer java.io.InputStream java.io.OutputStream} base)
           (every? #{clojure.lang.IDeref java.io.Closeable java.io.Flushable} interfaces)
           (overrides-only? #{"read" "ready" "available" "write" "flush" "close" "deref" "toString"}))
      (stream-proxy base interfaces fs)

      (and (= base ThreadLocal) (empty? interfaces) (overrides-only? #{"initialValue"}))
      `(ThreadLocal/withInitial (fn [] ~@(rest (first (mapcat proxy-arities fs)))))

      ;; A library may hold other proxies in code that a program never reaches.
      :else
      `(throw (new UnsupportedOperationException
                   ~(str "Kiln cannot make a proxy of " class-and-interfaces " with the methods "
                         (mapv first fs) ". See the docstring of proxy."))))))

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
