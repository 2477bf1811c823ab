(ns kiln.repl.editors.forms
  "Expanding macros and laying out data, for an editor."
  (:require [clojure.edn :as edn]
            [clojure.main :as main]
            [clojure.pprint :as pprint]
            [clojure.string :as string]
            [clojure.walk :as walk]
            [kiln.repl.evaluation :as evaluation]
            [kiln.repl.loading :as loading]
            [kiln.repl.requests :as requests :refer [done flag?]])
  (:import (java.io StringWriter)))

(defn- expand-first
  "Expands the first macro call in a form, by one step."
  [form]
  (let [has-expanded (volatile! false)]
    (walk/prewalk (fn [part]
                    (let [expansion (if @has-expanded part (macroexpand-1 part))]
                      (when-not (identical? expansion part) (vreset! has-expanded true))
                      expansion))
                  form)))

(def ^:private expanders
  {"macroexpand" macroexpand
   "macroexpand-1" macroexpand-1
   "macroexpand-all" walk/macroexpand-all
   "macroexpand-step" expand-first})

(defn- unqualified [sym] (with-meta (symbol (name sym)) (meta sym)))

(defn- tidy
  "The shortest way to write a qualified symbol in the current namespace."
  [sym]
  (let [home (find-ns (symbol (namespace sym)))
        meaning (get (ns-map *ns*) (symbol (name sym)))
        alias (some (fn [[alias target]] (when (= target home) alias)) (ns-aliases *ns*))]
    (cond (and (var? meaning) (= sym (symbol meaning))) (unqualified sym)
          alias (with-meta (symbol (str alias) (name sym)) (meta sym))
          :else sym)))

(def ^:private spellings {"qualified" identity, "none" unqualified, "tidy" tidy})

(defn- choose [choices request key default]
  (or (choices (request key default))
      (throw (new IllegalArgumentException
                  (str "The " (name key) " must be one of " (string/join ", " (sort (keys choices))))))))

(defn- expansion-text [request]
  (let [expand (choose expanders request :expander "macroexpand")
        spell (choose spellings request :display-namespaces "qualified")
        form (:form (loading/read-placed (loading/text-reader (requests/text request :code) 1 1) true))
        expansion (walk/postwalk #(cond-> % (qualified-symbol? %) spell) (expand form))]
    (binding [*print-meta* (flag? (:print-meta request)), *print-length* nil, *print-level* nil]
      (pprint/write expansion :stream nil :dispatch pprint/code-dispatch))))

(defn- expand-macros [request]
  (with-bindings (assoc (::requests/bindings request) #'*ns* (requests/home-of request))
    (try
      (done request {:expansion (expansion-text request)})
      (catch Throwable e
        (done request {:err (main/err->msg e)} :macroexpand-error)))))

(defn- format-edn [request]
  (try
    (let [reader (loading/text-reader (requests/text request :edn) 1 1)
          values (take-while #(not (identical? % reader))
                             (repeatedly #(edn/read {:eof reader :default tagged-literal} reader)))
          options (:nrepl.middleware.print/options request)
          text-of (fn [value]
                    (let [writer (new StringWriter)]
                      (evaluation/print-prettily value writer (if (map? options) options {}))
                      (str writer)))]
      (done request {:formatted-edn (string/join "\n" (map text-of values))}))
    (catch Exception e
      (done request {:err (str (ex-message e) "\n")} :format-edn-error))))

(def operations
  {"format-edn" format-edn
   "macroexpand" expand-macros})
