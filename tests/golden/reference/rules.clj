(ns reference.rules
  "Prints the reference of the public Bazel rules from their docstrings, given the folder that has defs.bzl.

  It reads the Starlark itself. Bazel's starlark_doc_extract needs a target for every file that the rules load,
  directly or not, and those of rules_cc and rules_java differ from one version to the next."
  (:require [build-files.starlark :as starlark]
            [clojure.java.io :as io]
            [clojure.string :as string]))

(defn- assignments
  "The text of each top-level assignment in a .bzl file, by its name. The parser reads those, but not a `def`."
  [file]
  (into {} (for [[text name] (re-seq #"(?m)^(\w+) = .*(?:\n[ )\]}].*)*" (slurp file))] [name text])))

(defn- definition
  "What a name stands for in a file: the `node` of its value, the `text` which that is in, and its own file."
  [{:keys [files file]} name]
  (let [owners (if (get file name) [file] (filter #(get % name) files))
        text (get (first owners) name)]
    (when-not (= 1 (count owners))
      (throw (ex-info (str (count owners) " files define " name) {})))
    {:files files :file (first owners) :text text
     :node (-> text starlark/parse :statements first :children first)}))

(defn- source [{:keys [text node]}]
  (subs text (:start node) (:end node)))

(defn- children [value]
  (map #(assoc value :node %) (:children (:node value))))

(defn- argument [call key]
  (some->> (starlark/argument (:node call) key) :value (assoc call :node)))

(defn- unreadable [value]
  (throw (ex-info (str "The reference cannot be made from " (source value)) {})))

(defn- string-of [{:keys [node] :as value}]
  (case (:type node)
    :string (:value node)
    :sum (string/join (map string-of (children value)))
    (unreadable value)))

(defn- docstring [call]
  (string-of (or (argument call "doc") (unreadable call))))

(def ^:private types
  "For each function of `attr`, its type in words, and its default."
  {"bool" ["boolean" "False"]
   "label" ["label" "None"]
   "label_list" ["list of labels" "[]"]
   "string" ["string" "\"\""]
   "string_dict" ["dict of strings" "{}"]
   "string_list" ["list of strings" "[]"]})

(defn- attribute [name call]
  (let [[type default] (or (types (second (re-find #"^attr\.(\w+)" (source call)))) (unreadable call))]
    {:name name
     :type type
     :default (if (= "True" (some-> (argument call "mandatory") source))
                "required"
                (str "`" (or (some-> (argument call "default") source) default) "`"))
     :doc (docstring call)}))

(defn- attributes
  "The public attributes, by name, of a dict, a name, a union with `|` or a call of `_without`."
  [{:keys [node] :as value}]
  (cond (= :name (:type node)) (attributes (definition value (:name node)))
        (= :dict (:type node)) (into {} (for [[key call] (map children (children value))
                                              :let [name (string-of key)]
                                              :when (not (string/starts-with? name "_"))]
                                          [name (attribute name call)]))
        (= "_without" (:function node)) (let [[_ all names] (children value)]
                                          (apply dissoc (attributes all) (map string-of (children names))))
        (and (= :other (:type node)) (next (:children node))) (apply merge (map attributes (children value)))
        :else (unreadable value)))

(defn- public-rules [folder]
  (let [files (for [file (.listFiles (io/file folder "private")) :when (string/ends-with? (str file) ".bzl")]
                (assignments file))]
    (for [name (sort (keys (assignments (io/file folder "defs.bzl"))))
          :let [call (definition {:files files} name)]]
      {:name name :doc (docstring call) :attributes (set (vals (attributes (argument call "attrs"))))})))

(defn- rules-with [rules attribute]
  (let [{with true, without false} (group-by #(contains? (:attributes %) attribute) rules)
        names (fn [rules] (string/join ", " (map #(str "`" (:name %) "`") rules)))]
    (cond (empty? without) "all"
          (= 1 (count without)) (str "all except " (names without))
          :else (names with))))

(defn- row [& cells]
  (println (str "| " (string/join " | " (map #(string/replace % "|" "\\|") cells)) " |")))

(defn -main [folder]
  (let [rules (public-rules folder)]
    (println "# Reference of the rules

<!-- Generated from the rules' docstrings by `./bazelw run //tests/golden:refresh`. -->

Load the rules from `@kiln//rules:defs.bzl`. [The Bazel rules](rules.md) shows how to use them.

| Rule | What it does |
|---|---|")
    (doseq [{:keys [name doc]} rules]
      (row (str "`" name "`") doc))
    (println "
## Attributes

Every rule also takes Bazel's common attributes, such as `name`, `visibility`, `tags` and `testonly`. A test also takes
`size`, `timeout` and `shard_count`.

| Attribute | Rules | Type | Default | Meaning |
|---|---|---|---|---|")
    (doseq [{:keys [name type default doc] :as attribute} (sort-by (juxt :name :doc) (set (mapcat :attributes rules)))]
      (row (str "`" name "`") (rules-with rules attribute) type default doc))))
