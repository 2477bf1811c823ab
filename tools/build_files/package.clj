(ns build-files.package
  "What one BUILD file declares, as far as that can be told without running it."
  (:require [build-files.edit :as edit]
            [build-files.paths :as paths]
            [build-files.starlark :as starlark]
            [clojure.string :as str]))

(def rule-names
  "The kinds of target that the generator writes."
  {:library "clj_library" :binary "clj_binary" :test "clj_test"})

(def ^:private kinds
  {"clj_library" :library "clj_binary" :binary "clj_test" :test "clj_import" :import "clj_repl" :repl
   "alias" :alias "filegroup" :filegroup "cc_library" :cc})

(def whole-project-comment
  "Above a clj_repl, this asks for every library of the project in its `deps`."
  "# build_files: whole project")

(def ^:private plain-function
  "Functions that declare no target but the one that they name."
  #"(?x) clj_(library|binary|test|import|repl) | (cc|sh)_(library|binary|test|import)
       | alias | filegroup | genrule | test_suite | config_setting | package | package_group
       | licenses | exports_files | load | glob | select")

(defn loads [statements]
  (filter #(= "load" (:function %)) statements))

(defn- loaded-symbols
  "A map from each local name to the name that was loaded."
  [statements]
  (into {} (for [call (loads statements)
                 {:keys [key value]} (rest (:elements call))]
             [(or key (:value value)) (:value value)])))

(defn- variables
  "A map from names to their nodes. One that is changed, as by += or .append, is of the type :other."
  [statements]
  (reduce (fn [known {:keys [type name children] :as statement}]
            (let [changed (:name (last (take-while some? (iterate (comp first :children) statement))))]
              (cond (= :assignment type) (assoc known name (first children))
                    (known changed) (update known changed #(hash-map :type :other :children [% statement]))
                    :else known)))
          {}
          statements))

(defn- merge-values [results]
  {:values (vec (mapcat :values results))
   :known? (every? :known? results)
   :partial? (some :partial? results)})

(declare evaluate)

(defn- evaluate-glob [{:keys [files hides-files?] :as context} call]
  (let [argument (fn [position key]
                   (or (starlark/argument call key) (nth (remove :key (:elements call)) position nil)))
        include (evaluate context (:value (argument 0 "include")))
        exclude (evaluate context (:value (argument 1 "exclude")))]
    {:values (->> files
                  (filter (paths/glob-matcher (:values include)))
                  (remove (paths/glob-matcher (:values exclude))))
     :known? (and (:known? include) (:known? exclude))
     :partial? hides-files?}))

(defn- evaluate
  "The strings that a node may give, as :values, and whether those are :known? to be all. They are
  :partial? if a glob may also match files behind a link to a folder."
  [context {:keys [type children] :as node}]
  (let [of-all #(merge-values (map (partial evaluate context) %))
        computed #(assoc (of-all children) :known? false)]
    (case type
      nil {:values [] :known? true}
      :string {:values [(:value node)] :known? true}
      :name (if-let [value (get-in context [:variables (:name node)])]
              (evaluate (update context :variables dissoc (:name node)) value)
              {:values [] :known? false})
      (:list :dict) (of-all children)
      :pair (evaluate context (second children))
      :sum (if (some #(= :string (:type %)) children) (computed) (of-all children))
      :call (case (:function node)
              "glob" (evaluate-glob context node)
              "select" (evaluate context (second children))
              (computed))
      (computed))))

(defn- kept?
  "Whether a `# keep` comment is just above a node, or on its first or its last line."
  [{:keys [text keeps]} {:keys [start end]}]
  (when (seq keeps)
    (let [above (if (starlark/starts-line? text start)
                  (starlark/start-of-comments-above text start)
                  start)]
      (some #(or (<= above % (starlark/line-end text start)) (<= end % (starlark/line-end text end)))
            keeps))))

(defn- attribute
  "The evaluated value of an argument, with the entries of a plain list that are :removable."
  [context {:keys [value] :as element}]
  (let [keep? (kept? context element)
        entries (when (= :list (:type value)) (filter #(= :string (:type %)) (:children value)))
        [kept removable] ((juxt filter remove) #(or keep? (kept? context %)) entries)]
    (assoc (evaluate context value)
           :keep? keep?
           :kept (mapv :value kept)
           :removable (mapv :value removable))))

(defn- commented? [{:keys [text comments]} {:keys [start end]}]
  (some #(<= (starlark/start-of-comments-above text start) (:start %) (starlark/line-end text end))
        comments))

(defn- target
  "The target that a statement declares, if it is a call with a known name."
  [{:keys [folder symbols text] :as context} {:keys [function elements start] :as statement}]
  (let [attributes (into {} (for [element elements :when (:key element)]
                              [(:key element) (attribute context element)]))
        {[name] :values known? :known?} (attributes "name")
        function (symbols function function)]
    (when (and function name known?)
      {:label (paths/label folder name)
       :package folder
       :name name
       :kind (kinds function (if (re-matches plain-function function) :other :macro))
       :function function
       :node statement
       :attributes attributes
       :commented? (commented? context statement)
       :whole-project? (str/includes? (subs text (starlark/start-of-comments-above text start) start)
                                      whole-project-comment)
       ;; What **arguments hold is unknown, and a new attribute could repeat one of them.
       :frozen? (or (kept? context statement) (not-every? :key elements))})))

(defn- calls-macro? [{:keys [symbols]} statement]
  (or (not (or (:function statement) (#{:assignment :string} (:type statement))))
      (some #(and (= :call (:type %))
                  (:function %)
                  (not (re-matches plain-function (symbols (:function %) (:function %)))))
            (starlark/descendants-of statement))))

(defn- claimed-files
  "The files that a macro or a comprehension names. One around a Clojure rule often computes a path
  from a shorter string, so a file of the same name counts as well."
  [{:keys [folder files symbols] :as context} statement]
  (let [strings (:values (evaluate context statement))
        name-of (comp paths/without-extension paths/file-name)
        loops-over-rule? (some #(rule-names (kinds (symbols (:function %))))
                               (starlark/descendants-of statement))]
    (map #(paths/join folder %)
         (concat strings (when loops-over-rule? (filter (comp (set (map name-of strings)) name-of) files))))))

(defn describe
  "Parses the :text of a package, which also has its :folder, its BUILD :file and its :files. Adds:

  :statements, :symbols  the parsed text, and a map from loaded local names to the original ones
  :targets               each with its evaluated :attributes
  :opaque?               whether it may declare further targets, by macros or comprehensions
  :claimed               the files that those name, which are left to them
  :named                 every string in it and every file that it globs
  :exported              the files of its exports_files
  :default-visibility    the evaluated argument of `package`
  :excludes              the patterns of its `# build_files: exclude` comments"
  [{:keys [text folder] :as package}]
  (let [{:keys [statements comments]} (starlark/parse text)
        context (assoc package
                       :comments comments
                       :keeps (map :start (filter #(re-find #"^#\s*keep\s*($|:)" (:text %)) comments))
                       :symbols (loaded-symbols statements)
                       :variables (variables statements))
        targets (vec (keep #(target context %) statements))
        understood (set (map (comp :start :node) (remove #(= :macro (:kind %)) targets)))
        opaque (filter #(and (not (understood (:start %)))
                             (or (calls-macro? context %) (starlark/argument % "name")))
                       statements)]
    (assoc package
           :statements statements
           :symbols (:symbols context)
           :targets targets
           :opaque? (boolean (seq opaque))
           :claimed (set (mapcat #(claimed-files context %) opaque))
           :named (set (mapcat #(:values (evaluate context %)) statements))
           :exported (set (for [call statements :when (= "exports_files" (:function call))
                                name (:values (evaluate context (second (:children call))))]
                            name))
           :default-visibility (when-let [element (some #(when (= "package" (:function %))
                                                           (starlark/argument % "default_visibility"))
                                                        statements)]
                                 (attribute context element))
           :excludes (for [{:keys [text]} comments
                           :let [[_ patterns] (re-find #"^#\s*build_files:\s*exclude\s+(.*\S)" text)]
                           pattern (some-> patterns (str/split #"\s+"))]
                       (paths/join folder (str/replace pattern #"/$" ""))))))

(defn values
  "The strings in an attribute of a target."
  [target key]
  (get-in target [:attributes key :values]))

(defn known?
  "Whether `values` gives all the strings of an attribute."
  [target key]
  (get-in target [:attributes key :known?] true))

(defn labels [target key]
  (map #(paths/absolute-label (:package target) %) (values target key)))

(defn removable
  "The entries of an attribute that the generator may take out."
  [target key]
  (get-in target [:attributes key :removable]))

(defn extensible?
  "Whether the generator can tell what an attribute lacks, and the user has not said that it is complete."
  [target key]
  (and (known? target key) (not (get-in target [:attributes key :keep?]))))

(defn kept
  "The entries of an attribute that the generator must leave."
  [target key]
  (remove (set (removable target key)) (values target key)))

(defn set-strings
  "Edits the text of a target, so that an attribute has the `wanted` entries, and no other that is `maintained?`."
  [text target key wanted maintained?]
  (-> (reduce #(edit/remove-string %1 key %2) text (filter maintained? (remove (set wanted) (removable target key))))
      (edit/add-strings key (remove (set (values target key)) (distinct (seq wanted))))))

(defn main-of [target]
  (when (known? target "main")
    (first (values target "main"))))
