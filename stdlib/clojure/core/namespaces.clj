;; Namespaces, looking names up in them, and expanding macros at run time.
;;
;; The transpiler carries out top-level calls of in-ns, require, use, refer, alias and load itself
;; when their arguments are constants. Any other call works on the program's registry.
(in-ns 'clojure.core)

(def ^{:dynamic true
       :tag clojure.lang.Namespace
       :doc "The current namespace, in which the reader and the compiler look up names."}
  *ns*)

(defmacro ns
  "Makes name the current namespace. Each reference, such as (:require ...) or (:import ...), is
  the call of that name with its arguments quoted."
  {:arglists '([name docstring? attr-map? references*])}
  [name & references]
  (kiln.lang.Namespaces/expandNs &form))

(defmacro import
  "Lets the current namespace name classes without their package. Takes full names, and lists of a
  package followed by classes."
  [& import-symbols-or-lists]
  (kiln.lang.Namespaces/expandImport &form))

(defmacro refer-clojure
  "Calls refer on clojure.core with these filters."
  [& filters]
  (list* 'clojure.core/refer ''clojure.core filters))

(defn in-ns
  "Sets *ns* to the namespace with this name, which it creates if need be."
  [name]
  (kiln.lang.Namespaces/inNs name)
  *ns*)

(defn require
  "Loads each library that has not been loaded. One is a symbol, a vector of a symbol and the options
  :as, :as-alias, :refer and :rename, or a list of a prefix and such libraries. The flag
  :reload loads them again, and :reload-all also what they require."
  [& args]
  (kiln.lang.Namespaces/require args))

(defn use
  "Like require, and also refers to each library, with the options :only, :exclude and :rename."
  [& args]
  (kiln.lang.Namespaces/use args))

(defn- load-libs
  "Like require, or like use if the flag :use is among the arguments."
  [& args]
  (apply (if (some #{:use} args) use require) (remove #{:require :use} args)))

(defn- load-lib
  "Loads one library. The options are those of a libspec, and the flags of load-libs with true."
  [prefix lib & {:as options}]
  (let [flags [:use :require :reload :reload-all :verbose]
        libspec (into [lib] cat (apply dissoc options flags))]
    (apply load-libs (if prefix (list prefix libspec) libspec) (filter #(get options %) flags))))

(defn refer
  "Maps the public vars of a namespace into the current one. The filters are :only, :exclude and
  :rename."
  [ns-sym & filters]
  (kiln.lang.Namespaces/refer ns-sym filters))

(defn alias
  "Lets the current namespace write alias for another namespace's name."
  [alias namespace-sym]
  (kiln.lang.Namespaces/alias alias namespace-sym))

(defn load
  "Loads source files. A path has no suffix, and is relative to the current namespace's folder unless
  it begins with a slash."
  [& paths]
  (kiln.lang.Namespaces/load paths))

(defn find-ns
  "The namespace with this name, or nil."
  [sym]
  (clojure.lang.Namespace/find sym))

(defn create-ns
  "The namespace with this name, which it creates if need be."
  [sym]
  (clojure.lang.Namespace/findOrCreate sym))

(defn remove-ns
  "Forgets the namespace with this name, and returns it."
  [sym]
  (clojure.lang.Namespace/remove sym))

(defn all-ns
  "A seq of every namespace."
  []
  (clojure.lang.Namespace/all))

(def ^{:dynamic true
       :private true
       :doc "A ref of the names that `require` takes as loaded. Removing one makes it load again."}
  *loaded-libs*)

(defn- *loaded-libs*$init []
  (let [preloaded '[clojure.core.protocols clojure.edn clojure.instant clojure.java.io clojure.main
                    clojure.string clojure.uuid clojure.walk]
        so-far (kiln.lang.Namespaces/handOverLoaded (fn [lib] (dosync (commute @#'*loaded-libs* conj lib)))
                                                    (fn [lib] (contains? @@#'*loaded-libs* lib)))]
    (ref (into (apply sorted-set preloaded) so-far))))

(defn loaded-libs
  "A sorted set of the names of the namespaces that are loaded."
  []
  @@#'*loaded-libs*)

(defn- note-loaded-lib
  "What an `ns` form does last."
  [lib]
  (kiln.lang.Namespaces/noteLoaded lib))

(defn the-ns
  "X if it is a namespace, or else the one that it names, which must exist."
  ^clojure.lang.Namespace [x]
  (if (instance? clojure.lang.Namespace x)
    x
    (or (find-ns x) (throw (new Exception (str "No namespace: " x " found"))))))

(defn ns-name
  "The name of a namespace, as a symbol."
  [ns]
  (.getName (the-ns ns)))

(defn ns-map
  "A map from every symbol that means a var or a class in the namespace to that meaning."
  [ns]
  (.getMappings (the-ns ns)))

(defn- keep-entries [keep? mappings]
  (reduce-kv (fn [kept sym target] (if (keep? target) (assoc kept sym target) kept)) {} mappings))

(defn ns-interns
  "A map from names to the namespace's own vars."
  [ns]
  (kiln.lang.Namespaces/interns (the-ns ns)))

(defn- public-entries [vars]
  (keep-entries (fn [^clojure.lang.Var v] (.isPublic v)) vars))

(defn ns-publics
  "A map from names to the namespace's own vars that are not private."
  [ns]
  (public-entries (ns-interns ns)))

(defn ns-refers
  "A map from names to the vars that the namespace takes from others."
  [ns]
  (let [home (the-ns ns)]
    (keep-entries #(and (var? %) (not (identical? home (.-ns ^clojure.lang.Var %)))) (ns-map home))))

(defn ns-imports
  "A map from names to the classes that the namespace imports."
  [ns]
  (keep-entries class? (ns-map ns)))

(defn ns-aliases
  "A map from the namespace's aliases to namespaces."
  [ns]
  (.getAliases (the-ns ns)))

(defn ns-unalias
  "Removes an alias from the namespace."
  [ns sym]
  (.removeAlias (the-ns ns) sym))

(defn ns-unmap
  "Removes the meaning of sym from the namespace."
  [ns sym]
  (.unmap (the-ns ns) sym))

(defn- with-metadata-of [^clojure.lang.Var v name]
  (when-let [metadata (meta name)]
    (reset-meta! v (assoc metadata :name (with-meta name nil) :ns (.-ns v))))
  v)

(defn intern
  "The var with this name in the namespace, which it creates if need be. The var takes the name's
  metadata, and val as its root."
  ([ns name] (with-metadata-of (.intern (the-ns ns) name) name))
  ([ns name val] (with-metadata-of (kiln.lang.Namespaces/intern (the-ns ns) name val) name)))

(defn ns-resolve
  "The var or class that sym means in the namespace. Nil if there is none, or if env has sym."
  ([ns sym] (kiln.lang.Namespaces/resolve (the-ns ns) sym))
  ([ns env sym] (when-not (contains? env sym) (ns-resolve ns sym))))

(defn resolve
  "Like ns-resolve, in the current namespace."
  ([sym] (ns-resolve *ns* sym))
  ([env sym] (ns-resolve *ns* env sym)))

(defn- namespace-part [sym]
  (if (qualified-symbol? sym)
    (symbol (namespace sym))
    (throw (new IllegalArgumentException (str "Not a qualified symbol: " sym)))))

(defn requiring-resolve
  "Like resolve for a qualified symbol, but first requires its namespace if need be."
  [sym]
  (let [home (namespace-part sym)]
    (kiln.lang.Namespaces/await home)
    (or (resolve sym) (do (require home) (resolve sym)))))

(defn- home-of ^clojure.lang.Namespace [sym]
  (or (find-ns (namespace-part sym))
      (throw (new IllegalArgumentException (str "No such namespace: " (namespace sym))))))

(defn find-var
  "The var that a qualified symbol names, or nil. Its namespace must exist."
  [sym]
  (.findInternedVar (home-of sym) (symbol (name sym))))

;; Compiled code calls these in place of their namesakes when the names are constants. They link
;; only what those names can mean (transpiler/ir/lookups.h).

(defn- quoted-require [& args]
  (kiln.lang.Namespaces/requireQuoted args))

(defn- quoted-ns-interns [ns]
  (kiln.lang.Namespaces/quotedInterns (the-ns ns)))

(defn- quoted-ns-publics [ns]
  (public-entries (quoted-ns-interns ns)))

(defn- quoted-ns-resolve [ns sym]
  (kiln.lang.Namespaces/resolveQuoted (the-ns ns) sym))

(defn- quoted-resolve [sym]
  (quoted-ns-resolve *ns* sym))

(defn- quoted-requiring-resolve [sym]
  (let [home (namespace-part sym)]
    (kiln.lang.Namespaces/awaitQuoted home)
    (or (quoted-resolve sym) (do (quoted-require home) (quoted-resolve sym)))))

(defn- quoted-find-var [sym]
  (kiln.lang.Namespaces/findQuotedVar (home-of sym) (symbol (name sym))))

(defn special-symbol?
  "True if s names a special form."
  [s]
  (contains? clojure.lang.Compiler/specials s))

(defn- expand-host-call
  "The . or new form for (.method x) or (Class. x). Any other form is returned as it is."
  [[head target & args :as form]]
  (let [^String text (name head)]
    (cond (namespace head)
          form

          (.startsWith text ".")
          (if (next form)
            (list* '. target (symbol (subs text 1)) args)
            (throw (new IllegalArgumentException (str "A call of " head " needs a target"))))

          (.endsWith text ".")
          (list* 'new (symbol (subs text 0 (dec (count text)))) (next form))

          :else
          form)))

(defn macroexpand-1
  "The expansion of form if it calls a macro, or else form."
  [form]
  (let [head (when (seq? form) (first form))]
    (if (or (not (symbol? head)) (special-symbol? head))
      form
      (let [meaning (resolve @clojure.lang.Compiler/LOCAL_ENV head)]
        (if (and (var? meaning) (.isMacro ^clojure.lang.Var meaning))
          (do (clojure.lang.Compiler/checkSpecs meaning form)
              (kiln.lang.Macros/call meaning form))
          (expand-host-call form))))))

(defn macroexpand
  "Calls macroexpand-1 until form no longer calls a macro. It does not expand the forms inside."
  [form]
  (loop [form form, rounds 0]
    (let [expansion (macroexpand-1 form)]
      (cond (identical? expansion form) form
            (< rounds 10000) (recur expansion (inc rounds))
            :else (throw (new StackOverflowError (str "the macro " (first form) " expands without end")))))))

(defn eval
  "Evaluates form in the current namespace. Only a program that names it carries the evaluator."
  [form]
  (clojure.lang.Compiler/eval form))

(defn load-reader
  "Evaluates each form that rdr holds, and returns the value of the last."
  [rdr]
  (let [source (new clojure.lang.LineNumberingPushbackReader rdr)
        options (cond-> {:eof source} (.endsWith (str *file*) ".cljc") (assoc :read-cond :allow))]
    (binding [*ns* *ns*
              *read-eval* true
              *data-readers* *data-readers*
              *unchecked-math* *unchecked-math*
              *warn-on-reflection* *warn-on-reflection*]
      (loop [value nil]
        (let [form (try (read options source)
                        (catch Throwable e
                          (kiln.lang.Macros/failToLoad e (.getLineNumber source) (.getColumnNumber source))))]
          (if (identical? form source)
            value
            (recur (try (eval form)
                        (catch Throwable e
                          (kiln.lang.Macros/failToLoad e (:line (meta form) 0)
                                                       (:column (meta form) 0)))))))))))

(defn load-file
  "Evaluates each form in the file at path, and returns the value of the last."
  [path]
  (let [bytes (with-open [in (new java.io.FileInputStream ^String path)] (.readAllBytes in))]
    (binding [*file* path]
      (load-reader (new java.io.StringReader (kiln.lang.Forms/decodeSource path bytes))))))

(defn load-string
  "Evaluates each form in the string s, and returns the value of the last."
  [s]
  (load-reader (new java.io.StringReader s)))
