(ns build-files.vars
  "Which vars a file defines, uses and redefines, as far as its text tells."
  (:require [build-files.forms :as forms :refer [head subforms]]
            [clojure.string :as str]))

(defn- definition? [form]
  (and (some-> (head form) (str/starts-with? "def")) (symbol? (second form))))

(defn- describe [form]
  (let [inside (subforms #{} form)]
    {:macro? (= "defmacro" (head form))
     :open? (some (or (meta (second form)) {}) [:dynamic :redef])
     :symbols (into #{} (filter symbol?) inside)
     :gives-test? (and (some #{:test} inside)
                       (some #(and (symbol? %) (#{"vary-meta" "with-meta" "alter-meta!"} (name %))) inside))}))

(defn- var-named [form]
  (when (and (= "var" (head form)) (symbol? (second form)))
    (second form)))

(defn- quoted-symbol [form]
  (when (and (= "quote" (head form)) (symbol? (second form)))
    (second form)))

(defn- redefined-by [[_ subject detail :as call]]
  (case (head call)
    "with-redefs" (when (vector? subject) (filter symbol? (take-nth 2 subject)))
    "with-redefs-fn" (when (map? subject) (keep var-named (keys subject)))
    ("alter-var-root" ".bindRoot" ".alterRoot") (keep var-named [subject])
    "intern" (when-let [home (some quoted-symbol (subforms #{} [subject]))]
               (some->> (quoted-symbol detail) name (symbol (str home)) vector))
    nil))

(defn- defined-elsewhere
  "The vars that a file defines after it has entered another namespace."
  [own forms]
  (for [[form home] (map vector forms (reductions #(or (when (= "in-ns" (head %2)) (quoted-symbol (second %2))) %1)
                                                  nil
                                                  forms))
        :when (and own home (not= own (str home)) (definition? form))]
    (symbol (str home) (name (second form)))))

(defn facts
  "Takes the namespace of a file, its forms, and everything in them. Symbols are as the file has them.

  :definitions  by name: whether each is a :macro?, is :open? to redefinition or :gives-test? metadata to a var,
                and the :symbols in it
  :symbols      all in the file
  :top-calls    what it calls outside of functions
  :redefines    the vars whose roots it changes
  :may-redefine those that its macros' expansions change"
  [ns-name forms everything]
  (let [outer (forms/outer-calls forms)]
    {:definitions (into {} (for [form outer :when (definition? form)] [(name (second form)) (describe form)]))
     :symbols (into #{} (filter symbol?) everything)
     :top-calls (into #{} (comp (map first) (filter symbol?)) outer)
     :redefines (concat (mapcat redefined-by (filter head (subforms #{"comment" "quote"} forms)))
                        (defined-elsewhere ns-name forms))
     :may-redefine (mapcat (comp redefined-by forms/template) (filter forms/template? everything))}))

(defn definition
  "What the facts of a namespace's files say of one of its vars."
  [sources var-name]
  (some #(get-in % [:definitions var-name]) sources))

(defn locate
  "The qualified name of the var that a symbol means in a source, if that can be told. `sources-of` gives the facts of
  a namespace's files. The reader has put its own namespace on the plain symbols of a syntax quote."
  [sources-of {:keys [ns aliases refers refers-all] :as source} given]
  (let [qualifier (namespace given)
        plain (name given)]
    (if (contains? #{nil "user" "clojure.core"} qualifier)
      (or (when (and ns (definition [source] plain)) (symbol ns plain))
          (get refers plain)
          (some #(when (definition (sources-of %) plain) (symbol % plain)) (conj (vec refers-all) "clojure.core"))
          (when (and ns (not= "clojure.core" qualifier)) (symbol ns plain)))
      (symbol (get aliases qualifier qualifier) plain))))
