(ns ecosystem.loading.guests
  "Defines vars and types in namespaces that have no file, and in one that has."
  (:require [ecosystem.loading.settings]))

(defn greeting [] "hello")

(ns guest.one
  (:require [clojure.string :as string]))

(def answer 42)
(def ^:dynamic *level* 1)
(def current (str *ns*))
(defn level [] *level*)
(defn shout [text] (string/upper-case text))
(defmacro twice [form] `(+ ~form ~form))
(defprotocol Sized (volume [this]))
(defrecord Box [n] Sized (volume [_] n))

(in-ns 'ecosystem.loading.settings)
(defn title [] "patched")

(ns ecosystem.loading.guests)

(def seen-from-guest guest.one/current)
(def own-namespace (str *ns*))

(intern (create-ns 'guest.two) 'made :by-intern)
