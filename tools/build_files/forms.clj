(ns build-files.forms
  "Reads Clojure text as data, without running any of it, and walks the forms."
  (:require [clojure.string :as str])
  (:import (clojure.lang LineNumberingPushbackReader)
           (java.io StringReader)))

(defn- defuse
  "Rewrites what the reader can only read in a running program: ::alias/key and #=."
  [text]
  (-> text (str/replace-first #"^\uFEFF" "") (str/replace "::" ":_") (str/replace "#=" " '")))

(defn read-forms
  "The :forms of a text as far as it can be read, and any :error, with a :line and a :message."
  [text]
  (let [in (LineNumberingPushbackReader. (StringReader. (defuse text)))
        forms (volatile! [])]
    (binding [*read-eval* false, *suppress-read* true]
      (try
        (doseq [form (take-while #(not= ::end %) (repeatedly #(read {:eof ::end :read-cond :allow} in)))]
          (vswap! forms conj form))
        {:forms @forms}
        (catch RuntimeException e
          {:forms @forms
           :error {:line (.getLineNumber in) :message (ex-message (or (ex-cause e) e))}})))))

(defn head
  "The unqualified name of what a form calls."
  [form]
  (when (and (seq? form) (or (symbol? (first form)) (keyword? (first form))))
    (name (first form))))

(defn subforms
  "The forms and all that is in them, but for the insides of the calls whose head is `opaque?`."
  [opaque? forms]
  (rest (tree-seq #(or (tagged-literal? %) (and (coll? %) (not (some-> (head %) opaque?))))
                  #(if (tagged-literal? %) [(:form %)] (seq %))
                  (vec forms))))

(defn outer-calls
  "The calls that are in no function or definition."
  [forms]
  (filter head (subforms #(or (#{"comment" "quote" "ns" "fn" "fn*"} %) (str/starts-with? % "def")) forms)))

(defn template?
  "Whether a form is what the reader makes of a list in a syntax quote."
  [form]
  (and (= "seq" (head form)) (seq? (second form)) (= 'clojure.core/concat (first (second form)))))

(defn template
  "The code that a syntax quote was written as. ::computed stands for what it unquotes."
  [form]
  (cond (template? form) (map #(if (= "list" (head %)) (template (second %)) ::computed) (rest (second form)))
        (= "quote" (head form)) (second form)
        (and (= "apply" (head form)) (template? (last form))) (vec (template (last form)))
        (or (seq? form) (symbol? form)) ::computed
        :else form))
