(ns kiln.class
  "Java classes written in Clojure. See docs/classes.md.")

(defn- reject [message form]
  (throw (new IllegalArgumentException (str message " " (pr-str form)))))

(defn- static-field
  "The var that holds the value, if it needs one, and the member that reads it."
  [class-name [_ field & values :as spec]]
  (when-not (and (symbol? field) (== 1 (count values)))
    (reject "A static field is written (def NAME value), not" spec))
  (let [value (first values)
        member #(with-meta (list (vary-meta field assoc :kiln/field true) [] %) (meta spec))
        cell (with-meta (symbol (str (munge (.replace (name class-name) \. \_)) "$" field "$value"))
               {:private true})]
    (if (or (coll? value) (symbol? value))
      {:cell `(def ~cell), :member (member `(kiln.lang.Classes/staticValue (var ~cell) (fn* [] ~value)))}
      {:member (member value)})))

(defn- method [[method-name params & body :as spec]]
  (when-not (and (symbol? method-name) (vector? params))
    (reject "A member is written (name [params*] body) or (def NAME value), not" spec))
  (let [abstract? (:abstract (meta method-name))]
    (when (and abstract? (seq body))
      (reject "An abstract method cannot have a body:" spec))
    {:member (cond abstract?
                   (list method-name params
                         `(kiln.lang.Classes/abstractMethod ~(first params) ~(name method-name) ~(count params)))

                   (seq params) (#'clojure.core/method-form spec)
                   :else spec)}))

(defn- expansion [class-name kind fields interfaces specs]
  (when-not (simple-symbol? class-name)
    (reject "A class is named by a symbol such as Stack or java.util.Stack, not" class-name))
  (let [parts (map #(if (= 'def (first %)) (static-field class-name %) (method %)) specs)]
    `(do ~@(keep :cell parts)
         (deftype* ~class-name ~kind ~fields ~(vec interfaces) ~@(map :member parts)))))

(defmacro defclass
  "Defines a class. A name with dots is its full name. It may be marked ^:final, ^:abstract or
  ^:interface. After the fields, which are as in deftype, may come :extends and a superclass, and then
  interfaces, protocols and members in any order:

    (new [this params*] body)          a constructor
    (name [this params*] body)         a method, which may be ^:abstract, ^:final or ^:private
    (^:static name [params*] body)     a static method
    (def NAME value)                   a static field, which is worked out on first use

  Hints on names and parameters give the Java signature. A constructor may begin with
  (super/new args*) or (this/new args*). It stores each parameter in the field of the same name, and may
  set! any field. A class without one gets a constructor that takes all its fields.
  (super/.name this args*) calls an inherited method."
  {:arglists '([name doc? [& fields] & extends+specs])}
  [name & specs]
  (let [[fields & specs] (if (string? (first specs)) (rest specs) specs)
        extends? (= :extends (first specs))
        superclass (when extends? (second specs))
        specs (if extends? (nnext specs) specs)
        interfaces (remove seq? specs)]
    (when-not (and (vector? fields) (every? symbol? fields))
      (reject "defclass requires a vector of symbols as its fields, not" fields))
    (when-let [culprit (seq (remove symbol? (concat (when extends? [superclass]) interfaces)))]
      (reject "Expected the name of a class, an interface or a protocol, not" (first culprit)))
    (when (and (:interface (meta name)) (or extends? (seq fields)))
      (reject "An interface can have neither fields nor a superclass:" name))
    (expansion (if (symbol? name) (vary-meta name assoc :kiln/superclass superclass) name)
               :class fields (remove '#{Object java.lang.Object} interfaces) (filter seq? specs))))

(defmacro extend-class
  "Supplies members that a class or an interface lacks. They are written as in defclass, but a
  constructor takes no `this`, and returns the instance."
  [name & members]
  (when-let [culprit (seq (remove seq? members))]
    (reject "extend-class takes only members, not" (first culprit)))
  (expansion name :extension [] [] members))

(defmacro call-functional
  "Calls an argument whose type is an interface of java.util.function. Callers may pass a plain function
  for it, and otherwise `method` is the one to call."
  [f method & args]
  (let [names (map (fn [_] (gensym "argument")) args)]
    `(let [f# ~f
           ~@(interleave names args)
           own# (kiln.lang.Classes/findMethod f# ~(keyword method) ~(inc (count args)))]
       (if own# (own# f# ~@names) (f# ~@names)))))
