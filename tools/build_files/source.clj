(ns build-files.source
  "Reads what the build needs to know of a Clojure file, without running any of it."
  (:require [build-files.forms :refer [head outer-calls read-forms subforms]]
            [build-files.paths :as paths]
            [build-files.vars :as vars]
            [clojure.java.io :as io]
            [clojure.string :as str]))

(defn stem
  "The path of a namespace below its root, without an extension."
  [ns-name]
  (str/escape (str ns-name) {\. \/, \- \_}))

(def test-forms
  "The macros that make a test."
  #{"deftest" "deftest-" "defspec" "with-test" "set-test"})

(defn- libraries
  "The namespaces that one argument of `require` or `use` names, each as a map of its options and its :ns."
  [prefix spec]
  (cond (symbol? spec) [{:ns (str prefix spec)}]
        (not (and (sequential? spec) (symbol? (first spec)))) nil
        (and (next spec) (not (keyword? (second spec))))
        (mapcat #(libraries (str (first spec) ".") %) (rest spec))
        :else [(into {:ns (str prefix (first spec))} (map vec) (partition 2 (rest spec)))]))

(defn- loads? [{:keys [as-alias as refer]}]
  (or (not as-alias) as refer))

(defn- scope
  "The :aliases of a file, the vars that it :refers by name, and the namespaces that it :refers-all of."
  [directives]
  (let [specs (for [{:keys [head arguments]} directives
                    :when (#{"require" "use"} head)
                    spec (mapcat #(libraries nil %) arguments)]
                (update spec :refer #(or % (:only spec) (when (= "use" head) :all))))]
    {:aliases (into {} (for [{:keys [ns as as-alias]} specs :when (or as as-alias)] [(str (or as as-alias)) ns]))
     :refers (into {} (for [{:keys [ns refer rename]} specs
                            referred (when (sequential? refer) refer)]
                        [(str (get rename referred referred)) (symbol ns (str referred))]))
     :refers-all (map :ns (filter #(= :all (:refer %)) specs))}))

(defn- class-package [class-name]
  (second (re-matches #"(.+)\.[^.]+\.?" (str class-name))))

(defn- named-namespaces [{:keys [head arguments]}]
  (case head
    ("require" "use") (map :ns (filter loads? (mapcat #(libraries nil %) arguments)))
    "requiring-resolve" (keep namespace (filter symbol? arguments))
    "import" (keep #(if (sequential? %) (str (first %)) (class-package %)) arguments)
    nil))

(defn- imported-classes [spec]
  (if (sequential? spec) (map #(str (first spec) "." %) (rest spec)) [(str spec)]))

(defn- class-named
  "The class in such as (a.B/f), (a.B.), ^a.B and \"a.B\"."
  [form]
  (when-let [text (cond (symbol? form) (or (namespace form) (name form)), (string? form) form)]
    (second (re-matches #"((?:[a-z_][\w$]*\.)+[A-Z][\w$]*)\.?" text))))

(defn names-in
  "What may be the names of namespaces among the symbols, keywords and strings of some data."
  [data]
  (into #{}
        (keep #(cond (ident? %) (or (namespace %) (re-find #".+\..+" (name %)))
                     (string? %) (second (re-matches #"([\w*+!?-]+(?:\.[\w*+!?-]+)+)(?:/\S+)?" %))))
        data))

(defn- unquoted [form]
  (cond (= "quote" (head form)) (second form)
        (or (string? form) (keyword? form)) form
        (vector? form) (mapv unquoted form)
        :else ::computed))

(defn- directives
  "The clauses of `ns` forms, and the calls that do the same. Those below the top level, as in a
  `try` or a function, are :optional?. Calls outside of functions are made :at-load?."
  [forms calls]
  (let [top-level (set (tree-seq #(or (vector? %) (= "do" (head %))) seq forms))
        outer (outer-calls forms)
        at-load? (set outer)
        directive (fn [form arguments]
                    {:head (head form) :arguments arguments :line (:line (meta form))})
        clauses (for [form outer :when (= "ns" (head form))
                      clause (map #(cond-> % (vector? %) seq) form) :when (head clause)]
                  (assoc (directive clause (rest clause)) :optional? (not (top-level form))))
        {:keys [aliases]} (scope clauses)]
    (concat clauses
            (for [call calls
                  :when (#{"require" "use" "requiring-resolve" "import" "load" "include"} (head call))
                  :when (contains? #{nil "clojure.core" "cpp"}
                                   (let [given (namespace (first call))] (aliases given given)))
                  :when (symbol? (first call))]
              (assoc (directive call (map (if (= "import" (head call))
                                            #(if (= "quote" (head %)) (second %) %)
                                            unquoted)
                                          (rest call)))
                     :optional? (not (top-level call))
                     :at-load? (contains? at-load? call))))))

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

(defn- opened-path
  "The start of the path that a call opens, as far as it is written there."
  [call]
  (when (#{"file" "as-file" "File." "path" "slurp" "reader" "input-stream" "load-file" "glob" "list-dir"} (head call))
    (some->> (seq (take-while string? (rest call))) (str/join "/"))))

(defn- data-readers? [path]
  (contains? #{"data_readers.clj" "data_readers.cljc"} (paths/file-name path)))

(defn facts
  "What the file at `path` declares and needs. Namespaces are named by strings.

  :ns, :root           its namespace, and the folder from which its path spells that, if one does
  :requires            maps of :ns, :path, :line, and whether the build can do without, :optional?;
                       an import, which may be of a Java package, is :class?; a call after the `ns` form that
                       loading makes is :at-load?
  :declares            the names in all of its `ns` forms, even those that a macro decides on
  :supplies?           whether it has classes or members, which code may use without requiring it
  :mentions            the stems of the namespaces that it names in any other way
  :loads, :includes    the paths that it gives to `load`, and its C++ headers
  :tags, :readers      the reader tags that it uses; for data_readers.clj, each tag's namespace
  :resources, :strings the literal names that it looks up as resources, and all of its strings
  :main?, :tests?      whether it defines -main, and tests
  :script?             whether it begins with #!
  :computes-require?, :computes-resource?  whether it also loads or looks up names that it computes
  :loads-by-name?      whether it, or a macro's expansion, does the former
  :names               the namespaces that its quoted symbols, keywords and strings may name
  :classes, :opened    the classes that it names in full, and the paths that it opens as files
  :error               as `read-forms` gives it

  It also has what `scope` and `vars/facts` give."
  [path text]
  (let [{:keys [forms error]} (read-forms text)
        everything (subforms #{"comment"} forms)
        calls (filter head (subforms #{"comment" "quote" "ns"} forms))
        directives (directives forms calls)
        arguments-of (fn [& heads] (mapcat :arguments (filter (comp (set heads) :head) directives)))
        ns-name (some-> (ns-form forms) second str)
        lines (str/split-lines text)
        literal-lookups (keep literal-lookup calls)
        computes-require? (or (some #{::computed} (flatten (arguments-of "require" "use" "requiring-resolve")))
                              (some #{'require 'requiring-resolve} (mapcat rest calls)))
        quoted (subforms #{} (map second (filter #(= "quote" (head %)) calls)))]
    (merge
     (scope directives)
     (vars/facts ns-name forms everything)
     {:path path
      :error error
      :ns ns-name
      :root (when (and ns-name (str/ends-with? (str "/" (paths/without-extension path))
                                               (str "/" (stem ns-name))))
              (nth (paths/folders-above path) (count (filter #{\.} ns-name))))
      :declares (for [call calls :when (and (= "ns" (head call)) (simple-symbol? (second call)))] (str (second call)))
      :script? (str/starts-with? text "#!")
      :requires (for [{:keys [head line optional? at-load?] :as directive} directives
                      required (named-namespaces directive)]
                  {:ns required :path path :line (line-naming lines line required)
                   :class? (= "import" head)
                   :at-load? (and at-load? (not= "import" head))
                   :optional? (or optional? (contains? #{"import" "requiring-resolve"} head))})
      :computes-require? computes-require?
      :loads-by-name? (or computes-require?
                          (some #{::computed} (arguments-of "load"))
                          (some #(and (symbol? %) (#{"require" "requiring-resolve"} (name %))) quoted)
                          (some #(and (symbol? %) (= "serialized-require" (name %))) everything))
      :names (names-in (concat quoted (remove symbol? everything)))
      :mentions (into #{} (comp (filter symbol?) (keep #(or (namespace %) (class-package %))) (map stem))
                      everything)
      :classes (into (set (mapcat imported-classes (arguments-of "import")))
                     (keep class-named)
                     (concat everything (map (comp :tag meta) everything)))
      :loads (filter string? (arguments-of "load"))
      :includes (filter string? (arguments-of "include"))
      :main? (some #(and (#{"defn" "def" "defmulti"} (head %)) (= '-main (second %))) calls)
      :tests? (some #(or (test-forms (head %))
                         (= 'test-ns-hook (second %))
                         (and (#{"def" "defn" "defn-"} (head %)) (seq? (:test (meta (second %))))))
                    calls)
      :supplies? (some #(#{"defclass" "extend-class"} (head %)) calls)
      :tags (into #{} (comp (filter tagged-literal?) (map :tag)) everything)
      :readers (when (and (data-readers? path) (map? (first forms)))
                 (into {} (for [[tag reader] (first forms) :when (qualified-symbol? reader)]
                            [tag (namespace reader)])))
      :strings (into #{} (filter string?) everything)
      :opened (into #{} (keep opened-path) calls)
      :resources (set literal-lookups)
      :computes-resource? (> (lookup-count forms everything) (count literal-lookups))})))

(defn with-parts
  "The facts of a namespace's file, and those of the files that it loads, which see what it does. `facts-of` takes a
  path below the root, without an extension."
  [facts-of main]
  (let [stem-of #(paths/normalize (if (str/starts-with? % "/") % (paths/join (paths/parent (stem (:ns main))) %)))]
    (loop [sources [main], [given & more :as pending] (:loads main), seen #{(stem (:ns main))}]
      (if (empty? pending)
        sources
        (if-let [part (when-not (seen (stem-of given)) (facts-of (stem-of given)))]
          (recur (conj sources (merge part (select-keys main [:aliases :refers :refers-all])))
                 (concat (:loads part) more)
                 (conj seen (stem-of given)))
          (recur sources more seen))))))

(defn- bundled-file [stem]
  (some #(io/resource (str stem %)) [".clj" ".cljc"]))

(def bundled?
  "Whether Kiln has a namespace of this name. The standard library's files are resources of this
  program, and those that are only parts of a namespace do not count."
  (memoize (fn [ns-name]
             (when-let [file (bundled-file (stem ns-name))]
               (= ns-name (some-> (slurp file) read-forms :forms ns-form second str))))))

(def bundled-sources
  "The facts of the files of one of Kiln's own namespaces."
  (let [facts-of #(some->> (bundled-file %) slurp (facts (str % ".clj")))]
    (memoize #(when (bundled? %) (with-parts facts-of (facts-of (stem %)))))))
