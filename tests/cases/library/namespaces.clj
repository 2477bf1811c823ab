(ns library.namespaces
  "The forms that arrange namespaces, and looking names up at run time."
  (:refer-clojure :exclude [min] :rename {max largest})
  (:require (library.namespaces [shapes :as shapes :refer [area] :rename {area size}]))
  (:use [library.namespaces.tools :only [hammer]])
  (:import (java.io StringWriter) library.namespaces.shapes.Square)
  (:gen-class :name library.Namespaces :methods [^:static [handle [String] String]]))

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))

(def here *ns*)
(def absent (try (require 'library.namespaces.absent) :found (catch java.io.FileNotFoundException _ :absent)))
(create-ns 'library.made)
(alias 'made 'library.made)
(intern *ns* 'interned 7)
(defmacro evaluated [form] (eval form))
(defmacro resolves? [sym] (some? (resolve sym)))

(defn directives []
  (show "refer" (size (Square. 3)) (hammer) (largest 1 2) (shapes/from-part))
  (show "hidden" (resolves? min) (resolves? max) (resolves? saw) (resolves? area) (resolves? inc))
  (show "const and inline" shapes/corners (shapes/double-it 1) (shapes/double-it 1 2) (map shapes/double-it [1]))
  (show "changed while loading" absent ::made/key interned)
  (show "eval in a macro" (evaluated (reduce + (map size [(Square. 2) (Square. shapes/corners)]))))
  (show "preloaded" (clojure.string/upper-case "a")))

(defn lookups []
  (show "resolve" (map #(ns-resolve here %) '[size largest min StringWriter Square shapes/secret String/1 nothing]))
  (show "publics" (sort (keys (ns-publics 'library.namespaces.tools))) (contains? (ns-interns 'library.namespaces.shapes) 'secret))
  (show "refers" (map (ns-refers here) '[hammer inc min show]) (map (ns-imports here) '[Square Long]))
  (show "aliases" (sort (map (fn [[k v]] [k (ns-name v)]) (ns-aliases here))))
  (show "meta" (meta (the-ns 'library.namespaces.shapes)))
  (show "find" (find-ns 'no.such) (thrown (the-ns 'no.such)) (find-var 'clojure.core/inc) (thrown (find-var 'no.such/x)))
  (show "classes" (Class/forName "library.namespaces.shapes.Square") (thrown (Class/forName "no.Such")))
  (show "special" (map special-symbol? '[if let* let & try]))
  (show "sugar" (macroexpand '(.length s)) (macroexpand '(String. s)) (macroexpand '(if a b)) (macroexpand 1)))

(defn changes []
  (binding [*ns* (create-ns 'library.scratch)]
    (show "empty" (resolve 'inc) (resolve 'String))
    (refer 'clojure.core :only '[inc])
    (require '[library.namespaces.tools :as t :refer [saw]])
    (show "filled" (resolve 'inc) (resolve 'dec) (resolve 'saw) (resolve 't/hammer))
    (show "refused" (thrown (require 'no.such)) (thrown (refer 'library.namespaces.shapes :only '[secret])) (thrown (alias 't 'clojure.core)))
    (ns-unmap *ns* 'inc)
    (ns-unalias *ns* 't)
    (show "removed" (resolve 'inc) (ns-aliases *ns*))
    (show "intern" @(intern *ns* (with-meta 'x {:k 1}) 2) (:k (meta (resolve 'x)))))
  (remove-ns 'library.scratch)
  (show "remove-ns" (find-ns 'library.scratch) ((requiring-resolve 'library.namespaces.tools/saw))))

(defn -main [& _]
  (directives)
  (lookups)
  (changes))
