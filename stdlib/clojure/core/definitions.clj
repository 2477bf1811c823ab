;; Macros that bind and define. The first six are native (runtime/macros), since every other
;; definition is written with them.
(in-ns 'clojure.core)

(def ^{:macro true
       :doc "Evaluates body with each binding form bound, in order, to the value after it."
       :arglists '([bindings & body])}
  let (fn* [&form &env & _] (kiln.lang.Macros/let &form)))

(def ^{:macro true
       :doc "Like let, and also a target for recur, which gives the bindings new values."
       :arglists '([bindings & body])}
  loop (fn* [&form &env & _] (kiln.lang.Macros/loop &form)))

(def ^{:macro true
       :doc "Makes a function. Parameters may destructure, and a body may begin with a map of :pre
  and :post conditions."
       :arglists '([name? [params*] body] [name? ([params*] body) +])}
  fn (fn* [&form &env & _] (kiln.lang.Macros/fn &form)))

(def ^{:macro true
       :doc "Defines a var that holds a function. The docstring and attributes become its metadata."
       :arglists '([name doc-string? attr-map? [params*] prepost-map? body]
                   [name doc-string? attr-map? ([params*] prepost-map? body) + attr-map?])}
  defn (fn* [&form &env & _] (kiln.lang.Macros/defn &form)))

(def ^{:macro true
       :doc "Like defn, but the var is private."
       :arglists '([name & decls])}
  defn- (fn* [&form &env & _] (kiln.lang.Macros/privateDefn &form)))

(def ^{:macro true
       :doc "Like defn, but defines a macro: a function from the forms of a call to its replacement."
       :arglists '([name doc-string? attr-map? [params*] body]
                   [name doc-string? attr-map? ([params*] body) + attr-map?])}
  defmacro (fn* [&form &env & _] (kiln.lang.Macros/defmacro &form)))

(defn destructure
  "Rewrites the bindings of a let so that they bind only symbols."
  [bindings]
  (kiln.lang.Macros/destructure bindings))

(defmacro letfn
  "Evaluates body with local functions, each (name [params] body), that can all call one another."
  [fnspecs & body]
  (when-not (and (vector? fnspecs) (every? #(and (seq? %) (symbol? (first %))) fnspecs))
    (reject-form "letfn requires a vector of (name [params] body) forms, not" fnspecs))
  (list* 'letfn*
         (reduce (fn [bindings spec] (conj bindings (first spec) (cons `fn spec))) [] fnspecs)
         body))

(defmacro declare
  "Defines vars without values, so that code can name them before their definitions."
  [& names]
  (cons 'do (map #(list 'def (vary-meta % assoc :declared true)) names)))

(defmacro defonce
  "Like def, but does nothing, and does not evaluate expr, if the var already has a root value."
  [name expr]
  `(if (.hasRoot ^clojure.lang.Var (def ~name)) nil (def ~name ~expr)))

(defmacro definline
  "Defines a function from a body that, like a macro's, returns the code for a call."
  [name & decl]
  (let [[preamble [params & template]] (split-with (complement vector?) decl)
        expander (gensym "expand")]
    `(do (defmacro ~(vary-meta expander assoc :private true) ~params ~@template)
         (defn ~(vary-meta name assoc :inline `(fn ~params ~@template))
           ~@preamble ~params (~expander ~@params)))))

(defmacro comment
  "Ignores its body, and gives nil."
  [& body]
  nil)

(defn test
  "Calls the function in the :test metadata of var v. Returns :ok, or :no-test if there is none."
  [v]
  (if-let [check (:test (meta v))]
    (do (check) :ok)
    :no-test))

(def ^{:doc "What ~x reads as outside a syntax-quote. It has no value."} unquote)
(def ^{:doc "What ~@x reads as outside a syntax-quote. It has no value."} unquote-splicing)

(defn- reject-form
  "Throws the error for a malformed macro call."
  [complaint culprit]
  (throw (new IllegalArgumentException (str complaint ": " (pr-str culprit)))))
