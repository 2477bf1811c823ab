;; What any value can be asked: its class, its metadata, whether it can be called. And exceptions.
(in-ns 'clojure.core)

(defn instance?
  "Returns true if x is an instance of the class c."
  [c x]
  (kiln.lang.Objects/isInstance c x))

(defn class
  "Returns the class of x, or nil for nil."
  ^Class [x]
  (kiln.lang.Objects/classOf x))

(defn type
  "Returns the :type in the metadata of x, or else its class."
  [x]
  (or (get (meta x) :type) (class x)))

(defn cast
  "Returns x if it is nil or an instance of the class c, and otherwise throws ClassCastException."
  [c x]
  (kiln.lang.Objects/cast c x))

(defn class?
  "Returns true if x is a class."
  [x]
  (instance? Class x))

(defn fn?
  "Returns true if x is a function proper, and not just something that can be called."
  [x]
  (instance? clojure.lang.Fn x))

(defn ifn?
  "Returns true if x can be called, as functions, keywords, maps, sets and vectors can."
  [x]
  (instance? clojure.lang.IFn x))

(defn boolean?
  "Returns true if x is true or false."
  [x]
  (instance? Boolean x))

(defn true?
  "Returns true if x is the value true itself."
  [x]
  (kiln.lang.Objects/isTrue x))

(defn false?
  "Returns true if x is the value false itself."
  [x]
  (kiln.lang.Objects/isFalse x))

(defn- splice-last
  "Returns the arguments with the items of the last one in its place."
  [arguments]
  (let [later (next arguments)]
    (if later
      (cons (first arguments) (splice-last later))
      (seq (first arguments)))))

(defn- apply-to
  "str has more arities than on the JVM, and to choose among them would realise more of args."
  [f args]
  (if (identical? f str) (kiln.lang.Strings/strAll args) (kiln.lang.Objects/apply f args)))

(defn apply
  "Calls f with the given arguments, followed by the items of the last one, a collection."
  ([f args] (apply-to f args))
  ([f x args] (apply-to f (cons x args)))
  ([f x y args] (apply-to f (cons x (cons y args))))
  ([f x y z args] (apply-to f (cons x (cons y (cons z args)))))
  ([f a b c d & args]
   (apply-to f (cons a (cons b (cons c (cons d (splice-last args))))))))

(defn meta
  "Returns the metadata of obj, or nil if it has none."
  [obj]
  (kiln.lang.References/meta obj))

(defn with-meta
  "Returns a value equal to obj whose metadata is the map m."
  [obj m]
  (kiln.lang.References/withMeta obj m))

(defn vary-meta
  "Returns a value equal to obj whose metadata is (apply f (meta obj) args)."
  {:arglists '([obj f & args])}
  ([obj f] (with-meta obj (f (meta obj))))
  ([obj f x] (with-meta obj (f (meta obj) x)))
  ([obj f x y] (with-meta obj (f (meta obj) x y)))
  ([obj f x y & args] (with-meta obj (apply f (meta obj) x y args))))

(defn ex-info
  "Makes an exception that carries a map of data, which ex-data gives back."
  ([msg map] (ex-info msg map nil))
  ([msg map cause]
   (clojure.lang.ExceptionInfo. ^String msg ^clojure.lang.IPersistentMap map ^Throwable cause)))

(defn ex-data
  "Returns the map that an exception made by ex-info carries, or nil for anything else."
  [ex]
  (when (instance? clojure.lang.IExceptionInfo ex)
    (.getData ^clojure.lang.IExceptionInfo ex)))

(defn ex-message
  "Returns the message of an exception, or nil for anything else."
  [ex]
  (when (instance? Throwable ex)
    (.getMessage ^Throwable ex)))

(defn ex-cause
  "Returns the exception that caused ex, or nil if there is none or ex is no exception."
  [ex]
  (when (instance? Throwable ex)
    (.getCause ^Throwable ex)))

(defn StackTraceElement->vec
  "Returns a stack frame as [class method file line]."
  [^StackTraceElement o]
  [(symbol (.getClassName o)) (symbol (.getMethodName o)) (.getFileName o) (.getLineNumber o)])

(defn- assoc-present
  "Like assoc, but leaves m alone if v is nil."
  [m k v]
  (if (nil? v) m (assoc m k v)))

(defn- stack-frames [^Throwable ex]
  (mapv StackTraceElement->vec (.getStackTrace ex)))

(defn- summarize-exception [ex]
  (-> {:type (symbol (.getName (class ex)))}
      (assoc-present :message (ex-message ex))
      (assoc-present :data (ex-data ex))
      (assoc-present :at (first (stack-frames ex)))))

(defn Throwable->map
  "Describes an exception as data. :via lists it and its causes, and :cause, :data and :trace
  belong to the last of those."
  [o]
  (let [chain (into [] (take-while some?) (iterate ex-cause (cast Throwable o)))
        origin (peek chain)]
    (-> {:via (mapv summarize-exception chain) :trace (stack-frames origin)}
        (assoc-present :cause (ex-message origin))
        (assoc-present :data (ex-data origin))
        (assoc-present :phase (:clojure.error/phase (ex-data o))))))
