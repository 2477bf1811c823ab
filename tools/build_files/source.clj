(ns build-files.source
  "Reads what the build needs to know of a Clojure file, without running any of it."
  (:require [build-files.paths :as paths]
            [clojure.java.io :as io]
            [clojure.string :as str])
  (:import (clojure.lang LineNumberingPushbackReader)
           (java.io StringReader)))

(defn stem
  "The path of a namespace below its root, without an extension."
  [ns-name]
  (str/escape (str ns-name) {\. \/, \- \_}))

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

(defn- head
  "The unqualified name of what a form calls."
  [form]
  (when (and (seq? form) (or (symbol? (first form)) (keyword? (first form))))
    (name (first form))))

(defn- subforms
  "The forms and all that is in them, but for the insides of calls of `opaque-heads`."
  [opaque-heads forms]
  (rest (tree-seq #(or (tagged-literal? %) (and (coll? %) (not (opaque-heads (head %)))))
                  #(if (tagged-literal? %) [(:form %)] (seq %))
                  (vec forms))))

(defn- libraries
  "The namespaces that one argument of `require` or `use` loads."
  [prefix spec]
  (cond (symbol? spec) [(str prefix spec)]
        (not (and (sequential? spec) (symbol? (first spec)))) nil
        (and (next spec) (not (keyword? (second spec))))
        (mapcat #(libraries (str (first spec) ".") %) (rest spec))
        :else (let [options (set (take-nth 2 (rest spec)))]
                (when (or (not (:as-alias options)) (:as options) (:refer options))
                  [(str prefix (first spec))]))))

(defn- class-package [class-name]
  (second (re-matches #"(.+)\.[^.]+\.?" (str class-name))))

(defn- named-namespaces [{:keys [head arguments]}]
  (case head
    ("require" "use") (mapcat #(libraries nil %) arguments)
    "requiring-resolve" (keep namespace (filter symbol? arguments))
    "import" (keep #(if (sequential? %) (str (first %)) (class-package %)) arguments)
    nil))

(defn- unquoted [form]
  (cond (= "quote" (head form)) (second form)
        (or (string? form) (keyword? form)) form
        (vector? form) (mapv unquoted form)
        :else ::computed))

(defn- directives
  "The clauses of `ns` forms, and the calls that do the same. Those below the top level, as in a
  `try` or a function, are :optional?."
  [forms calls]
  (let [top-level (set (tree-seq #(or (vector? %) (= "do" (head %))) seq forms))
        directive (fn [form arguments]
                    {:head (head form) :arguments arguments :line (:line (meta form))})]
    (concat (for [form forms :when (= "ns" (head form))
                  clause (map #(cond-> % (vector? %) seq) form) :when (head clause)]
              (directive clause (rest clause)))
            (for [call calls
                  :when (#{"require" "use" "requiring-resolve" "import" "load" "include"} (head call))
                  :when (contains? #{nil "clojure.core" "cpp"} (namespace (first call)))
                  :when (symbol? (first call))]
              (assoc (directive call (map (if (= "import" (head call))
                                            #(if (= "quote" (head %)) (second %) %)
                                            unquoted)
                                          (rest call)))
                     :optional? (not (top-level call)))))))

(defn- line-naming
  "The first line from `line` on that has the name, since the reader gives symbols no position."
  [lines line ns-name]
  (let [line (or line 1)]
    (or (first (keep-indexed #(when (str/includes? %2 ns-name) (+ line %1)) (drop (dec line) lines)))
        line)))

(defn- ns-form
  "The `ns` form, which like the transpiler it looks for only before the first definition."
  [forms]
  (let [form (first (filter #(some->> (head %) (re-matches #"ns|in-ns|def.*")) forms))]
    (when (and (= "ns" (head form)) (simple-symbol? (second form)))
      form)))

(defn- lookup? [form]
  (and (symbol? form) (#{"resource" ".getResource" ".getResourceAsStream"} (name form))))

(defn- literal-lookup
  "The name that a call looks up as a resource, if it is written there."
  [[function given step :as call]]
  (cond (lookup? function) (first (filter string? call))
        (and (#{"->" "->>" "some->" "some->>"} (head call)) (string? given) (lookup? step)) given))

(defn- lookup-count
  "How often the code names a function that finds a resource. A plain `resource` that the `ns` form
  does not refer is a local."
  [forms everything]
  (let [referred (count (filter lookup? (subforms #{} (filter #(= "ns" (head %)) forms))))]
    (- (count (filter #(and (lookup? %) (or (not= 'resource %) (pos? referred))) everything))
       referred)))

(defn- data-readers? [path]
  (contains? #{"data_readers.clj" "data_readers.cljc"} (paths/file-name path)))

(defn facts
  "What the file at `path` declares and needs. Namespaces are named by strings.

  :ns, :root           its namespace, and the folder from which its path spells that, if one does
  :requires            maps of :ns, :path, :line, and whether the build can do without, :optional?;
                       an import, which may be of a Java package, is :class?
  :supplies?           whether it has classes or members, which code may use without requiring it
  :mentions            the stems of the namespaces that it names in any other way
  :loads, :includes    the paths that it gives to `load`, and its C++ headers
  :tags, :readers      the reader tags that it uses; for data_readers.clj, each tag's namespace
  :resources, :strings the literal names that it looks up as resources, and all of its strings
  :main?, :tests?      whether it defines -main, and tests
  :script?             whether it begins with #!
  :computes-require?, :computes-resource?  whether it also loads or looks up names that it computes
  :error               as `read-forms` gives it"
  [path text]
  (let [{:keys [forms error]} (read-forms text)
        everything (subforms #{"comment"} forms)
        calls (filter head (subforms #{"comment" "quote" "ns"} forms))
        directives (directives forms calls)
        arguments-of (fn [& heads] (mapcat :arguments (filter (comp (set heads) :head) directives)))
        ns-name (some-> (ns-form forms) second str)
        lines (str/split-lines text)
        literal-lookups (keep literal-lookup calls)]
    {:path path
     :error error
     :ns ns-name
     :root (when (and ns-name (str/ends-with? (str "/" (paths/without-extension path))
                                              (str "/" (stem ns-name))))
             (nth (paths/folders-above path) (count (filter #{\.} ns-name))))
     :script? (str/starts-with? text "#!")
     :requires (for [{:keys [head line optional?] :as directive} directives
                     required (named-namespaces directive)]
                 {:ns required :path path :line (line-naming lines line required)
                  :class? (= "import" head)
                  :optional? (or optional? (contains? #{"import" "requiring-resolve"} head))})
     :computes-require? (or (some #{::computed} (flatten (arguments-of "require" "use" "requiring-resolve")))
                            (some #{'require 'requiring-resolve} (mapcat rest calls)))
     :mentions (into #{} (comp (filter symbol?) (keep #(or (namespace %) (class-package %))) (map stem))
                     everything)
     :loads (filter string? (arguments-of "load"))
     :includes (filter string? (arguments-of "include"))
     :main? (some #(and (#{"defn" "def" "defmulti"} (head %)) (= '-main (second %))) calls)
     :tests? (some #(or (#{"deftest" "deftest-" "defspec" "with-test"} (head %))
                        (= 'test-ns-hook (second %)))
                   calls)
     :supplies? (some #(#{"defclass" "extend-class"} (head %)) calls)
     :tags (into #{} (comp (filter tagged-literal?) (map :tag)) everything)
     :readers (when (and (data-readers? path) (map? (first forms)))
                (into {} (for [[tag reader] (first forms) :when (qualified-symbol? reader)]
                           [tag (namespace reader)])))
     :strings (into #{} (filter string?) everything)
     :resources (set literal-lookups)
     :computes-resource? (> (lookup-count forms everything) (count literal-lookups))}))

(def bundled?
  "Whether Kiln has a namespace of this name. The standard library's files are resources of this
  program, and those that are only parts of a namespace do not count."
  (memoize (fn [ns-name]
             (when-let [file (io/resource (str (stem ns-name) ".clj"))]
               (= ns-name (some-> (slurp file) read-forms :forms ns-form second str))))))
