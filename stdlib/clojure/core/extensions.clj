;; Defining protocols and extending them to existing types.
(in-ns 'clojure.core)

(defn- leading-options
  "A map of the keyword options at the start of forms, and the forms after them."
  [forms]
  (loop [options {}, forms (seq forms)]
    (if (keyword? (first forms))
      (recur (assoc options (first forms) (second forms)) (nnext forms))
      [options forms])))

(defn- class-symbol
  "The full name of the class that a type or protocol of this namespace defines."
  [simple-name]
  (symbol (str (namespace-munge *ns*) "." simple-name)))

(defn- method-signature
  "Describes a (name [params]+ doc?) of a defprotocol."
  [spec]
  (when-not (and (seq? spec) (symbol? (first spec)) (vector? (second spec)))
    (reject-form "A protocol method is a name followed by parameter vectors, not" spec))
  (let [method (first spec)
        arglists (apply list (take-while vector? (next spec)))]
    (when (some empty? arglists)
      (reject-form "A protocol method must take at least one argument" spec))
    (merge (meta method)
           {:tag (:tag (meta method))
            :name (with-meta method nil)
            :arglists arglists
            :doc (first (drop-while vector? (next spec)))})))

(defn- add-signature [signatures signature]
  (let [key (keyword (:name signature))]
    (when (contains? signatures key)
      (reject-form "A protocol method lists all its arities at once, but this one is repeated"
                   (:name signature)))
    (assoc signatures key signature)))

(defn- method-definition [protocol {method :name, :keys [arglists] :as signature}]
  (let [arities (reduce #(bit-set %1 (count %2)) 0 arglists)
        metadata (-> signature
                     (dissoc :name)
                     (assoc :arglists (list 'quote arglists) :protocol (list 'var protocol)))]
    `(def ~(with-meta method metadata)
       (kiln.lang.Dispatch/protocolMethod ~protocol
                                          ;; Quoting the qualified name would open the var.
                                          (symbol ~(str *ns*) ~(name method))
                                          ~arities))))

(defmacro defprotocol
  "Defines a named set of functions, each (name [params]+ doc?), that dispatch on the type of their
  first argument. With :extend-via-metadata true, a value's metadata may implement them too."
  [name & opts+sigs]
  (when-not (symbol? name)
    (reject-form "defprotocol requires a symbol as its name, not" name))
  (let [[before specs] (leading-options opts+sigs)
        doc (when (string? (first specs)) {:doc (first specs)})
        [after specs] (leading-options (if doc (next specs) specs))
        signatures (map method-signature specs)
        by-key (reduce add-signature {} signatures)
        protocol (with-meta name nil)
        interface (class-symbol (munge name))]
    `(do (deftype* ~(munge protocol) :interface [] [] ~@(map :name signatures))
         (def ~(vary-meta name merge doc)
           (kiln.lang.Dispatch/defineProtocol
            ~(merge {:on (list 'quote interface) :on-interface interface}
                    doc
                    before
                    after
                    {:sigs (list 'quote (not-empty by-key))
                     :var (list 'var protocol)
                     :method-map (zipmap (keys by-key) (keys by-key))
                     :method-builders (zipmap (map #(list 'var (with-meta (:name %) {:kiln/listed true}))
                                                   (vals by-key))
                                              (keys by-key))})))
         ~@(map #(method-definition protocol %) signatures)
         '~protocol)))

(defn extend
  "Implements protocols for a class, or for nil. Each protocol is followed by a map from its methods'
  names, as keywords, to functions."
  [atype & proto+mmaps]
  (loop [remaining proto+mmaps]
    (when (next remaining)
      (kiln.lang.Dispatch/extend (first remaining) atype (second remaining))
      (recur (nnext remaining)))))

(defn- sections
  "Groups forms into [heading methods]: a heading is followed by any number of lists."
  [forms]
  (loop [found [], forms (seq forms)]
    (if forms
      (recur (conj found [(first forms) (take-while seq? (next forms))])
             (seq (drop-while seq? (next forms))))
      found)))

(defn- hint-receiver [type [params & body :as arity]]
  (when-not (and (vector? params) (seq params))
    (reject-form "A protocol method requires a vector of at least one parameter" arity))
  (if (symbol? type)
    (cons (update params 0 vary-meta assoc :tag type) body)
    arity))

(defn- extension-map
  "The map form that extend takes, from (name [params] body) or (name ([params] body)+) forms."
  [type specs]
  (reduce (fn [functions [method & tail :as spec]]
            (let [arities (if (vector? (first tail)) [tail] tail)]
              (assoc functions
                     (keyword (name method))
                     (cons `fn (map #(hint-receiver type %) arities)))))
          {}
          specs))

(defmacro extend-type
  "Implements protocols for the type t. Each protocol is followed by its methods, written as in letfn."
  [t & specs]
  `(extend ~t ~@(mapcat (fn [[protocol specs]] [protocol (extension-map t specs)]) (sections specs))))

(defmacro extend-protocol
  "Implements the protocol p for types. Each type is followed by its methods, written as in letfn."
  [p & specs]
  `(do ~@(map (fn [[type specs]] `(extend-type ~type ~p ~@specs)) (sections specs))))

(defn satisfies?
  "True if the type of x implements protocol, itself or by an extension."
  [protocol x]
  (kiln.lang.Dispatch/satisfies protocol x))

(defn extends?
  "True if the class atype implements protocol itself, or was named in an extension."
  [protocol atype]
  (boolean (or (get (:impls protocol) atype)
               (and atype (.isAssignableFrom ^Class (:on-interface protocol) ^Class atype)))))

(defn extenders
  "The classes to which protocol has been extended."
  [protocol]
  (keys (:impls protocol)))

(defn find-protocol-impl
  "X if it implements protocol itself, or else the map of functions that an extension gives it, or nil."
  [protocol x]
  (if (instance? (:on-interface protocol) x)
    x
    (kiln.lang.Dispatch/findExtension protocol x)))

(defn find-protocol-method
  "The function that an extension of protocol gives x for the keyword methodk, or nil."
  [protocol methodk x]
  (get (find-protocol-impl protocol x) methodk))

(defn -reset-methods
  "Makes the methods of a protocol follow this map of it: its :impls, and its :method-builders."
  [protocol]
  (kiln.lang.Dispatch/reset protocol)
  (doseq [[^clojure.lang.Var method build] (:method-builders protocol)
          :let [function (build (new clojure.lang.MethodImplCache
                                     (symbol method) protocol (keyword (name (symbol method)))))]
          :when (not (identical? function (.getRawRoot method)))]
    (.bindRoot method function)))

(defn -cache-protocol-fn
  "The function that serves x for the protocol method pf. That is interf if x is an instance of c."
  [^clojure.lang.AFunction pf x c interf]
  (let [cache (.-__methodImplCache pf)]
    (or (if (instance? c x) interf (find-protocol-method (.-protocol cache) (.-methodk cache) x))
        (throw (new IllegalArgumentException
                    (str "No implementation of method: " (.-methodk cache) " of protocol: " (:var (.-protocol cache))
                         " found for class: " (if (nil? x) "nil" (.getName ^Class (class x)))))))))
