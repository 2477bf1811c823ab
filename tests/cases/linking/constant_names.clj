(ns linking.constant-names
  "Looks up only constant names, so the program holds only the vars that they can mean."
  (:refer-clojure :exclude [flatten])
  (:require [clojure.string :as text :refer [blank?]]))

(def answer 42)
(defn- secret [] :secret)
(defrecord Point [x y])

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(prn '~form (try ~form (catch Exception e# (class e#)))))))

(defn by-context []
  (show (ns-name *ns*)
        (resolve 'answer)
        (resolve 'text/upper-case)
        (resolve 'blank?)
        (resolve 'flatten)
        (resolve 'interpose)
        (resolve 'assert-args)
        (resolve '*print-length*)
        (resolve 'nowhere)))

(by-context)

(defn -main []
  (binding [*ns* (create-ns 'bare)] (by-context))
  (binding [*ns* (the-ns 'user)] (by-context))

  (show ((resolve 'clojure.string/reverse) "abc")
        ((resolve 'clojure.walk/keywordize-keys) {"a" 1})
        ((resolve 'linking.constant-names/secret))
        (identical? #'answer (resolve `answer))
        (some-> 'linking.constant-names/answer resolve deref)
        (:arglists (meta (resolve 'linking.constant-names/secret)))
        (resolve 'clojure.string/nowhere)
        (resolve 'no.where/name)
        (ns-resolve 'linking.constant-names 'text/trim)
        (ns-resolve 'no.where 'name)
        (find-var 'clojure.core/juxt)
        (find-var 'clojure.core/nowhere)
        (find-var 'no.where/name)
        (find-var 'juxt))

  (show (find-ns 'linking.constant-names.late)
        (resolve 'linking.constant-names.late/greet)
        ((requiring-resolve 'linking.constant-names.late/greet) "you")
        (resolve 'linking.constant-names.late/greet)
        (require 'linking.constant-names.late 'clojure.zip)
        (require 'linking.constant-names.late :reload)
        (resolve 'clojure.zip/vector-zip)
        (requiring-resolve 'linking.constant-names.late/nowhere)
        (requiring-resolve 'no.where/name)
        (requiring-resolve 'greet)
        (require 'no.where)
        (ns-publics 'linking.constant-names.late)
        (ns-interns 'linking.constant-names.late)
        (ns-publics 'no.where)
        (:doc (meta (find-ns 'linking.constant-names.late)))
        (update-vals (ns-aliases 'linking.constant-names) ns-name)
        (boolean (some #{'clojure.zip} (map ns-name (all-ns)))))

  (show (Class/forName "java.lang.String")
        (Class/forName "[B")
        (Class/forName "linking.constant_names.Point")
        (Class/forName "java.util.ArrayList" false (clojure.lang.RT/baseLoader))
        (Class/forName "no.where.Driver")
        (Class/forName "long")))
