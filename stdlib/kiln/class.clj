(ns kiln.class
  "Java classes written in Clojure. See docs/classes.md.")

(defn- reject [message form]
  (throw (new IllegalArgumentException (str message " " (pr-str form)))))

(defn- check-marks
  "Refuses a mark that would mean something in Java, but has no effect on this kind of name."
  [name allowed]
  (let [marks (filter (or (meta name) {})
                      [:abstract :final :interface :private :protected :public :static :synchronized])]
    (when-let [culprit (first (remove allowed marks))]
      (reject (str "The mark " culprit " does not apply to") name))
    (when (and (some #{:abstract :interface} marks) (some #{:final :private :static} marks))
      (reject (str "The marks " (vec marks) " contradict each other on") name))))

(defn- static-field
  "The var that holds the value, if it needs one, and the members that read it."
  [class-name [_ field & values :as spec]]
  (when-not (and (symbol? field) (== 1 (count values)))
    (reject "A static field is written (def NAME value), not" spec))
  (check-marks field #{:final :private :public :static})
  (let [value (first values)
        member #(with-meta (list %1 [] %2) (meta spec))
        reader #(member (vary-meta field assoc :kiln/field true) %)
        cell (with-meta (gensym (str field "__")) {:private true})
        first-use (with-meta (symbol (str field "$first")) {:private true :static true})]
    (if (or (coll? value) (symbol? value))
      ;; The first use has a member of its own, so that the reader is short enough to be inlined anywhere.
      {:cell `(def ~cell)
       :members [(reader `(let* [known# ~cell]
                            (if (instance? clojure.lang.Var$Unbound known#) (. ~class-name (~first-use)) known#)))
                 (member first-use `(kiln.lang.Classes/staticValue (var ~cell) (fn* [] ~value)))]}
      {:members [(reader value)]})))

(defn- method [[method-name params & body :as spec]]
  (when-not (and (symbol? method-name) (vector? params))
    (reject "A member is written (name [params*] body) or (def NAME value), not" spec))
  (check-marks method-name (if (= 'new method-name) #{:private :public} #{:abstract :final :private :public :static}))
  (let [abstract? (:abstract (meta method-name))
        first-call (when (seq? (first body)) (ffirst body))]
    (when (and ('#{super/new this/new} first-call) (not-every? symbol? params))
      (reject (str "A constructor that begins with " first-call " cannot destructure") params))
    (when (and abstract? (seq body))
      (reject "An abstract method cannot have a body:" spec))
    {:members [(cond abstract?
                     (list method-name params
                           `(kiln.lang.Classes/abstractMethod ~(first params) ~(name method-name) ~(count params)))

                     (seq params) (#'clojure.core/method-form spec)
                     :else spec)]}))

(defn- expansion [class-name kind fields interfaces specs]
  (when-not (simple-symbol? class-name)
    (reject "A class is named by a symbol such as Stack or java.util.Stack, not" class-name))
  (let [parts (map #(if (= 'def (first %)) (static-field (with-meta class-name nil) %) (method %)) specs)]
    `(do ~@(keep :cell parts)
         (deftype* ~class-name ~kind ~fields ~(vec interfaces) ~@(mapcat :members parts)))))

(defn- with-enum-constants
  "Gives an enum the method through which Class.getEnumConstants reaches its static `values`."
  [class-name members superclass]
  (if (and ('#{Enum java.lang.Enum} superclass) (some #(= 'values (first %)) members))
    (concat members [`(~'$values [_#] (. ~class-name ~'values))])
    members))

(defmacro defclass
  "Defines a class. A name with dots is its full name. It may be marked ^:final, ^:abstract or
  ^:interface. Fields are as in deftype, but private unless ^:public. After them may come :extends and a superclass, and then
  interfaces, protocols and members in any order:

    (new [this params*] body)          a constructor
    (name [this params*] body)         a method, which may be ^:abstract, ^:final or ^:private
    (^:static name [params*] body)     a static method
    (^:field name [this] body)         a field whose value the body computes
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
    (check-marks name #{:abstract :final :interface :public})
    (run! #(check-marks % #{:final :private :public}) fields)
    (when-let [abstract (and (not-any? (or (meta name) {}) [:abstract :interface])
                             (some #(and (seq? %) (:abstract (meta (first %))) %) specs))]
      (reject "Only an abstract class or an interface can have the abstract method" abstract))
    (when (and (:interface (meta name)) (or extends? (seq fields)))
      (reject "An interface can have neither fields nor a superclass:" name))
    (expansion (if (symbol? name) (vary-meta name assoc :kiln/superclass superclass) name)
               :class fields (remove '#{Object java.lang.Object} interfaces)
               (with-enum-constants name (filter seq? specs) superclass))))

(defmacro extend-class
  "Supplies members that a class or an interface lacks. They are written as in defclass, but a
  constructor takes no `this`, and returns the instance."
  [name & members]
  (when-let [culprit (seq (remove seq? members))]
    (reject "extend-class takes only members, not" (first culprit)))
  (expansion name :extension [] [] members))

(defmacro defenum
  "Defines an enum with these constants, which may be followed by interfaces and members as in defclass."
  [name constants & specs]
  (when-not (and (vector? constants) (seq constants) (every? simple-symbol? constants))
    (reject "defenum requires a vector of the constants' names, not" constants))
  (let [hinted (fn [form tag] (vary-meta form assoc :tag tag))
        static #(vary-meta (hinted %1 %2) assoc :static true)
        label (hinted (gensym "label") 'java.lang.String)
        ordinal (hinted (gensym "ordinal") 'int)]
    `(defclass ~(vary-meta name assoc :final true) [] :extends java.lang.Enum
       (~(with-meta 'new {:private true}) [this# ~label ~ordinal] (~'super/new ~label ~ordinal))
       ~@(map-indexed (fn [i constant] (list 'def (hinted constant name) (list 'new name (str constant) i))) constants)
       (~(static 'values (symbol (str name) "1")) []
        (into-array ~name ~(mapv #(symbol (str name) (str %)) constants)))
       (~(static 'valueOf name) [~label]
        (case ~label
          ~@(mapcat (fn [constant] [(str constant) (symbol (str name) (str constant))]) constants)
          nil (throw (NullPointerException. "Name is null"))
          (throw (IllegalArgumentException. (str "No enum constant " (.getCanonicalName ~name) "." ~label)))))
       ~@specs)))

(defmacro defexception
  "Defines an exception with a constructor for each of the vectors [], [String], [Throwable] and
  [String Throwable] that follows the superclass. After those may come members as in defclass."
  [name superclass & specs]
  (let [[signatures members] (split-with vector? specs)
        message (with-meta (gensym "message") {:tag 'java.lang.String})
        cause (with-meta (gensym "cause") {:tag 'java.lang.Throwable})
        this (gensym "this")
        constructor #(case %
                       [] `(~'new [~this])
                       [String] `(~'new [~this ~message] (~'super/new ~message))
                       [Throwable] `(~'new [~this ~cause]
                                     (~'super/new (when ~cause (.toString ~cause)))
                                     (.initCause ~this ~cause))
                       [String Throwable] `(~'new [~this ~message ~cause] (~'super/new ~message) (.initCause ~this ~cause))
                       (reject "defexception has no constructor for" %))]
    `(defclass ~name [] :extends ~superclass ~@(map constructor signatures) ~@members)))

(defmacro defclasses
  "Defines classes that name or call one another. Each form is a defclass, a defenum or a defexception.
  A supertype comes before its subtypes."
  [& forms]
  (let [parts (map (fn [form]
                     (let [expanded (macroexpand form)]
                       (if (and (seq? expanded) (= 'do (first expanded)) (seq? (last expanded))
                                (= ['deftype* :class] (take 2 (take-nth 2 (last expanded)))))
                         (rest expanded)
                         (reject "defclasses takes only definitions of classes, not" form))))
                   forms)]
    (when (empty? forms)
      (reject "defclasses requires a class:" &form))
    `(do ~@(mapcat butlast parts)
         (deftype* ~'classes :classes [] [] ~@(map last parts)))))
