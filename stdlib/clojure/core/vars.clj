;; Vars: dynamic bindings, changes to roots, and the vars that describe the running program.
(in-ns 'clojure.core)

(def ^:dynamic *file*
  "The path of the file that is being loaded."
  "NO_SOURCE_PATH")

(def ^{:dynamic true
       :doc "The program's arguments as a sequence of strings, or nil if it has none."}
  *command-line-args*)

(def ^{:dynamic true
       :doc "While this is false, assertions and :pre and :post conditions are left out."}
  *assert*)

(def ^{:dynamic true
       :doc "While this is true, arithmetic on primitive longs is compiled to wrap on overflow."}
  *unchecked-math*)

(def ^{:dynamic true
       :doc "While this is true, the compiler warns of host calls that it cannot resolve."}
  *warn-on-reflection*)

(def ^:dynamic *clojure-version*
  "The version of Clojure that Kiln follows, as :major, :minor, :incremental and :qualifier."
  {:major 1 :minor 12 :incremental 5 :qualifier nil})

(defn clojure-version
  "Returns *clojure-version* as a string."
  []
  (let [{:keys [major minor incremental qualifier interim]} *clojure-version*]
    (cond-> (str major "." minor)
      incremental (str "." incremental)
      (seq qualifier) (str "-" qualifier)
      interim (str "-SNAPSHOT"))))

(defn var?
  "Returns true if v is a var."
  [v]
  (instance? clojure.lang.Var v))

(defn var-get
  "Returns the value of the var x."
  [^clojure.lang.Var x]
  (.get x))

(defn var-set
  "Sets the var x, which this thread must have bound, to val."
  [^clojure.lang.Var x val]
  (.set x val))

(defn bound?
  "Returns true if each of the vars has a root value or a binding on this thread."
  [& vars]
  (every? (fn [^clojure.lang.Var v] (.isBound v)) vars))

(defn thread-bound?
  "Returns true if each of the vars has a binding on this thread."
  [& vars]
  (every? (fn [v] (kiln.lang.Vars/isThreadBound v)) vars))

(defn push-thread-bindings
  "Binds the dynamic vars of a map to its values on this thread, until pop-thread-bindings. Prefer
  binding, which cannot forget to pop."
  [bindings]
  (clojure.lang.Var/pushThreadBindings bindings))

(defn pop-thread-bindings
  "Undoes the latest push-thread-bindings on this thread."
  []
  (clojure.lang.Var/popThreadBindings))

(defn get-thread-bindings
  "Returns a map from each var that is bound on this thread to its value."
  []
  (clojure.lang.Var/getThreadBindings))

(defn- vars-and-values
  "Returns the forms of a binding vector, with each name as (var name)."
  [macro-name bindings]
  (check-binding-pairs macro-name bindings)
  (loop [forms [] more (seq bindings)]
    (if more
      (recur (conj forms (list 'var (first more)) (second more)) (nnext more))
      forms)))

(defmacro binding
  "Evaluates body with dynamic vars bound to new values on this thread. All the values are computed
  before any var is bound."
  [bindings & body]
  (let [forms (vars-and-values "binding" bindings)]
    `(let []
       ~(cond
          (= 2 (count forms)) `(kiln.lang.Vars/pushBinding ~@forms)
          (<= (count forms) 32) `(kiln.lang.Vars/pushFewBindings ~forms)
          :else `(clojure.lang.Var/pushThreadBindings (hash-map ~@forms)))
       (try ~@body (finally (clojure.lang.Var/popThreadBindings))))))

(defn with-bindings*
  "Calls f on args with the vars of binding-map bound to its values."
  [binding-map f & args]
  (push-thread-bindings binding-map)
  (try (apply f args) (finally (pop-thread-bindings))))

(defmacro with-bindings
  "Evaluates body with the vars of binding-map bound to its values."
  [binding-map & body]
  `(with-bindings* ~binding-map (^:scoped fn* [] ~@body)))

(defn bound-fn*
  "Returns a function that calls f under the bindings that are in effect now, on any thread."
  [f]
  (let [captured (get-thread-bindings)]
    (fn [& args] (with-bindings* captured #(apply f args)))))

(defmacro bound-fn
  "Like fn, but the function runs under the bindings that are in effect where it is made."
  [& fntail]
  `(bound-fn* (fn ~@fntail)))

(defmacro with-local-vars
  "Evaluates body with each name bound to a new var, for use with var-get and var-set."
  [name-vals-vec & body]
  (check-binding-pairs "with-local-vars" name-vals-vec)
  (let [fresh-var `(.setDynamic (clojure.lang.Var/create))]
    `(let [~@(mapcat (fn [local] [local fresh-var]) (take-nth 2 name-vals-vec))]
       (push-thread-bindings (hash-map ~@name-vals-vec))
       (try ~@body (finally (pop-thread-bindings))))))

(defn alter-var-root
  "Sets the root of the var v to (apply f its-root args) atomically, and returns the result."
  [^clojure.lang.Var v f & args]
  (.alterRoot v f args))

(defn- bind-roots [roots]
  (run! (fn [[^clojure.lang.Var v root]] (.bindRoot v root)) roots))

(defn with-redefs-fn
  "Calls func with the roots of the vars in binding-map replaced by its values, for all threads, and
  then puts the old roots back."
  [binding-map func]
  (let [originals (mapv (fn [[^clojure.lang.Var v]]
                          (kiln.lang.Vars/checkNotLinked v)
                          [v (.getRawRoot v)])
                        binding-map)]
    (try
      (bind-roots binding-map)
      (func)
      (finally (bind-roots originals)))))

(defmacro with-redefs
  "Evaluates body with the roots of the named vars replaced, for all threads, and then puts the old
  roots back."
  [bindings & body]
  `(with-redefs-fn (array-map ~@(vars-and-values "with-redefs" bindings))
                   (^:scoped fn* [] ~@body)))
