(ns library.main-arguments
  "clojure.main/main in a compiled program, and the places in its reports."
  (:require [clojure.main :as main]))

(defn- report [phase source]
  (-> (ex-info "Outer" #:clojure.error{:phase phase :source source :line 3 :column 4} (Exception. "Inner"))
      Throwable->map
      main/ex-triage
      (select-keys [:clojure.error/source :clojure.error/path])
      ((juxt :clojure.error/source :clojure.error/path))))

(defn -main []
  (main/main "-e" "(+ 1 2) nil *repl*" "--report" "none" "--eval" "(str *ns*) *command-line-args*")
  (binding [*in* (clojure.lang.LineNumberingPushbackReader. (java.io.StringReader. "(prn *command-line-args*) 5"))]
    (main/main "-e" ":first" "-" "a" "-e"))
  (prn (report :compile-syntax-check "my/app.clj"))
  (prn (report :compile-syntax-check (str (System/getProperty "user.dir") "/my/app.clj"))))
