;; The vars that a REPL sets, and those that tools bind to steer the JVM's compiler.
(in-ns 'clojure.core)

(def ^:dynamic *repl* "True while a REPL runs on this thread." false)
(def ^{:dynamic true :doc "In a REPL, the latest result."} *1)
(def ^{:dynamic true :doc "In a REPL, the result before *1."} *2)
(def ^{:dynamic true :doc "In a REPL, the result before *2."} *3)
(def ^{:dynamic true :doc "In a REPL, the latest exception that nothing caught."} *e)
