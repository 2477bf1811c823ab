(ns clojure.repl
  "Looking at documentation, source and stack traces."
  (:require [clojure.java.io :as io]
            [clojure.repl.frames :as frames]
            [clojure.string :as string]))

;;; Documentation

(def ^:private special-forms
  '{. [[(.method object args*) (.-field object) (Class/method args*) Class/field]
       "Calls a method or reads a field. Each of these forms is short for (. target member args*)."]
    def [[(def symbol doc-string? init?)]
         "Makes a var in the current namespace, if there is none, and gives it init as its root."]
    do [[(do exprs*)] "Evaluates each expression in turn, and gives the value of the last."]
    if [[(if test then else?)] "Evaluates else if test gives nil or false, and otherwise then."]
    monitor-enter [[(monitor-enter x)] "Takes the lock of x. Use locking."]
    monitor-exit [[(monitor-exit x)] "Gives up the lock of x. Use locking."]
    new [[(Class. args*) (new Class args*)] "Makes an instance of a class."]
    quote [[(quote form)] "Gives form without evaluating it. 'form is short for this."]
    recur [[(recur exprs*)]
           "Starts the innermost loop or function again with these values. It must be in tail position."]
    set! [[(set! var-symbol expr) (set! field expr)]
          "Changes this thread's binding of a dynamic var, or a mutable field of a deftype."]
    throw [[(throw expr)] "Throws a Throwable."]
    try [[(try expr* catch-clause* finally-clause?)]
         "Evaluates the expressions. If one throws, the first (catch Class name expr*) that fits gives
  the value. A (finally expr*) runs last, whatever happens."]
    var [[(var symbol)] "Gives the var itself, and not its value. #'symbol is short for this."]})

(defn- special-doc [name]
  (let [name ('{catch try, finally try} name name)]
    (when-let [[forms doc] (special-forms name)]
      {:name name :forms forms :doc doc :special-form true})))

(defn- namespace-doc [home]
  (assoc (meta home) :name (ns-name home)))

(defn- print-doc [{:keys [ns name forms arglists special-form macro doc]}]
  (println "-------------------------")
  (println (str (some-> ns ns-name (str "/")) name))
  (doseq [form forms]
    (println " " (pr-str form)))
  (some-> arglists prn)
  (cond special-form (println "Special Form")
        macro (println "Macro"))
  (when doc
    (println " " doc)))

(defmacro doc
  "Prints the documentation of the var, special form or namespace with this name."
  [name]
  (when-not (symbol? name)
    (throw (new IllegalArgumentException (str "doc takes a symbol, not " (pr-str name)))))
  (let [name (if (= name '&) `fn name)]
    (cond (special-doc name) `(#'print-doc (#'special-doc '~name))
          (find-ns name) `(#'print-doc (#'namespace-doc (the-ns '~name)))
          (var? (resolve name)) `(#'print-doc (meta (var ~name))))))

(defn find-doc
  "Prints the documentation of everything whose name or docstring has a match for the regex."
  [re-string-or-pattern]
  (let [pattern (re-pattern re-string-or-pattern)
        homes (sort-by ns-name (all-ns))]
    (doseq [entry (concat (mapcat #(sort-by :name (map meta (vals (ns-interns %)))) homes)
                          (map namespace-doc homes)
                          (map special-doc (sort (keys special-forms))))
            :when (and (:doc entry) (some #(re-find pattern (str (entry %))) [:doc :name]))]
      (print-doc entry))))

;;; Names

(defn apropos
  "The qualified names, in order, of the public vars whose own name has this text or a match for
  this regex."
  [str-or-pattern]
  (let [matches? (if (instance? java.util.regex.Pattern str-or-pattern)
                   #(re-find str-or-pattern %)
                   #(string/includes? % (str str-or-pattern)))]
    (sort (for [home (all-ns)
                own-name (map str (keys (ns-publics home)))
                :when (matches? own-name)]
            (symbol (str home) own-name)))))

(defn dir-fn
  "The names, in order, of the public vars of a namespace, which may be given by an alias."
  [ns]
  (-> (ns-aliases *ns*) (get ns ns) ns-publics keys sort))

(defmacro dir
  "Prints the names of the public vars of a namespace."
  [nsname]
  `(run! println (dir-fn '~nsname)))

;;; Source

(defn- find-source [^String path]
  (let [file (io/file path)]
    (if (.isAbsolute file)
      (when (.isFile file) file)
      ;; Through the var, since a REPL replaces it with one that also finds sources.
      (#'io/resource path))))

(defn- form-text
  "The text of the form that begins at this place in the source."
  [source home line column]
  (with-open [reader (new clojure.lang.LineNumberingPushbackReader (io/reader source))]
    (dotimes [_ (dec line)] (.readLine reader))
    (dotimes [_ (dec column)] (.read reader))
    (binding [*ns* home, *suppress-read* true]
      (not-empty (second (read+string {:read-cond :preserve :eof nil} reader))))))

(defn source-fn
  "The text that defines the var with this name, or nil. Outside a REPL, the var's file must be among
  the program's resources."
  [x]
  (let [meaning (resolve x)
        {:keys [ns file line column]} (when (var? meaning) (meta meaning))]
    (when-let [source (and file line (find-source file))]
      (form-text source ns line (or column 1)))))

(defmacro source
  "Prints the text that defines the var with this name."
  [n]
  `(println (or (source-fn '~n) "Source not found")))

;;; Exceptions

(defn demunge "The Clojure name for the name of a function's class." [fn-name] (frames/demunge fn-name))
(defn root-cause "The innermost cause of t, which is t itself if it has none." [t] (frames/root-cause t))
(defn stack-element-str "One frame of a stack trace, with its function's name." [el] (frames/stack-element-str el))

(def ^:private usual-depth 12)

(defn- repl-frame? [^StackTraceElement frame]
  (re-find #"^(kiln\.repl|clojure\.main)[.$]" (.getClassName frame)))

(defn pst
  "Prints an exception and its causes to *err*, with at most depth frames each. By default it is the
  root cause of *e."
  ([] (pst usual-depth))
  ([e-or-depth]
   (if (instance? Throwable e-or-depth)
     (pst e-or-depth usual-depth)
     (some-> *e root-cause (pst e-or-depth))))
  ([^Throwable e depth]
   (binding [*out* *err*]
     (println (str (.getSimpleName (class e)) " " (ex-message e) (some->> (ex-data e) pr-str (str " "))))
     (doseq [frame (take depth (take-while (complement repl-frame?) (.getStackTrace e)))]
       (println (str \tab (stack-element-str frame))))
     (when-let [cause (ex-cause e)]
       (println "Caused by:")
       (pst cause depth)))))
