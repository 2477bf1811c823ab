;; The vars that a REPL sets, and those that tools bind to steer the JVM's compiler.
(in-ns 'clojure.core)

(def ^:dynamic *repl* "True while a REPL runs on this thread." false)
(def ^{:dynamic true :doc "In a REPL, the latest result."} *1)
(def ^{:dynamic true :doc "In a REPL, the result before *1."} *2)
(def ^{:dynamic true :doc "In a REPL, the result before *2."} *3)
(def ^{:dynamic true :doc "In a REPL, the latest exception that nothing caught."} *e)

;; Kiln writes no class files, so nothing reads these.
(def ^:dynamic *compile-files* "False: no class files are being written." false)
(def ^:dynamic *compile-path* "Where the JVM writes class files. Kiln ignores it." "classes")
(def ^:dynamic *compiler-options* "The options of the JVM's compiler. Kiln ignores them." nil)
(def ^:dynamic *source-path* "The file name that the JVM puts in a class." "NO_SOURCE_FILE")
(def ^:dynamic *allow-unresolved-vars* "False: a symbol that means nothing is an error." false)
(def ^:dynamic *fn-loader* "Kiln has no class loaders, and ignores this." nil)
(def ^:dynamic *use-context-classloader* "Kiln has no class loaders, and ignores this." true)

(defmacro with-loading-context
  "Evaluates body. On the JVM it also chooses the class loader."
  [& body]
  `(do ~@body))

(defmacro gen-class
  "Does nothing, as on the JVM when it is not compiling. Code that uses the class is rejected."
  [& options]
  nil)
