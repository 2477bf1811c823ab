(ns build-files.new-targets
  "The step that gives every namespace a target. Each gets its own, since targets of one
  namespace cannot form a cycle, and Bazel transpiles them in parallel."
  (:require [build-files.edit :as edit]
            [build-files.file-labels :as file-labels]
            [build-files.layout :as layout]
            [build-files.names :as names]
            [build-files.namespaces :as namespaces]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.projects :as projects]
            [build-files.starlark :as starlark]
            [build-files.workspace :as workspace]))

(defn- owners
  "A map from each source's path to the targets that compile it."
  [workspace]
  (reduce (fn [owners [path target]] (update owners path conj target))
          {}
          (for [target (vals (:targets workspace))
                :when (or (package/rule-names (:kind target)) (= :macro (:kind target)))
                source (workspace/sources-of workspace target)]
            [(:path source) target])))

(defn- claimed? [workspace path]
  (get-in workspace [:packages (workspace/package-of workspace path) :claimed path]))

(defn- orphans
  "The selected namespaces that nothing compiles, and that are no part of another."
  [{:keys [sources] :as workspace}]
  (let [owned? (owners workspace)
        companion? (set (mapcat #(namespaces/companions workspace %) (vals sources)))]
    (for [[path source] sources
          :when (and (workspace/selected? workspace path)
                     (not (or (owned? path) (companion? path) (claimed? workspace path)
                              (layout/not-for-building? workspace source))))]
      source)))

(defn- join-groups
  "A new namespace that a target requires, and that requires that target in turn, has to join it."
  [workspace required-files orphan?]
  (let [through-orphans (fn [paths] (workspace/reachable #(when (orphan? %) (required-files %)) paths))
        joins (for [target (workspace/editable-targets workspace)
                    :let [own (set (map :path (workspace/sources-of workspace target)))]
                    path (sort (filter orphan? (through-orphans (mapcat required-files own))))
                    :when (and (some own (through-orphans [path]))
                               (= (:package target) (workspace/package-of workspace path)))]
                [target path])]
    (file-labels/add-files workspace "srcs" joins)))

(defn- files-from-others
  "The files that a target's sources and its `main` require, but for those of its own namespaces."
  [workspace required-files target]
  (let [sources (workspace/sources-of workspace target)
        own? (set (keep :ns sources))
        main (some->> (package/main-of target)
                      (namespaces/sources-named workspace (workspace/build-file workspace target)))]
    (remove #(own? (get-in workspace [:sources % :ns]))
            (concat (mapcat (comp required-files :path) sources) (map :path main)))))

(defn- files-needing-library
  "The files that a target other than their own requires, and that no library has. A project's REPL
  needs those of its new programs too."
  [workspace owners required-files orphans]
  (let [in-library? #(if (owners %) (some workspace/library? (owners %)) (claimed? workspace %))
        required (concat (mapcat #(files-from-others workspace required-files %)
                                 (workspace/clojure-targets workspace))
                         (mapcat required-files orphans)
                         (filter #(let [source (get-in workspace [:sources %])]
                                    (and (namespaces/program? source)
                                         (projects/project-of workspace %)
                                         (not (projects/for-tests? workspace source))))
                                 orphans))]
    (workspace/reachable #(remove in-library? (required-files %)) (remove in-library? required))))

(defn- plans-for
  "The targets to add for one namespace, as maps of :kind, and whether they compile it, :srcs?."
  [source {:keys [owners needs-library? has-binary?]}]
  (let [test? (and (not owners) (namespaces/test? source))
        binary? (and (namespaces/program? source)
                     (if owners
                       (and (not has-binary?)
                            (every? #(and (= :library (:kind %)) (not (:frozen? %))) owners))
                       (not (and has-binary? needs-library?))))
        library? (or needs-library? (not (or owners test? binary?)))]
    (cond-> []
      library? (conj {:kind :library :srcs? true :former-owners owners})
      binary? (conj {:kind :binary :srcs? (not (or owners library?))})
      test? (conj {:kind :test :srcs? true}))))

(defn- plans [workspace owners orphan? needs-library?]
  (let [started? (set (keep package/main-of (vals (:targets workspace))))]
    (for [[path source] (:sources workspace)
          :when (and (:root source)
                     (workspace/selected? workspace path)
                     (or (orphan? path) (owners path)))
          plan (plans-for source {:owners (owners path)
                                  :needs-library? (needs-library? path)
                                  :has-binary? (started? (:ns source))})]
      (assoc plan :source source))))

(defn- inherit
  "Gives a new library what its source had in the program or the test that compiled it until now."
  [text workspace source {:keys [package node] :as former}]
  (let [settings (for [key ["lenient" "passes"]
                       :let [{:keys [start end]} (:value (starlark/argument node key))]
                       :when start]
                   [key (subs (get-in workspace [:packages package :text]) start end)])
        native-deps (when (seq (:includes source))
                      (remove #(workspace/clojure-library? workspace (paths/absolute-label package %))
                              (package/values former "deps")))]
    (-> (reduce (fn [text [key value]] (edit/add-attribute text key value)) text settings)
        (edit/add-strings "deps" native-deps))))

(defn- rule-text [workspace folder {:keys [kind name source srcs? former-owners]}]
  (let [rule (package/rule-names kind)
        local-name (some (fn [[local loaded]] (when (= loaded rule) local))
                         (get-in workspace [:packages folder :symbols]))
        former (first (filter #(= folder (:package %)) former-owners))
        helper? (and (not= :test kind) (projects/for-tests? workspace source))]
    (cond-> (edit/new-rule (or local-name rule) name)
      helper? (edit/add-attribute "testonly" "True")
      ;; An alias's other folders hold tools for development, which are built only when asked for or needed.
      (and helper? (not (projects/test-like? (:root source)))) (edit/add-string "tags" "manual")
      srcs? (edit/add-string "srcs" (paths/relative folder (:path source)))
      (= :binary kind) (edit/add-attribute "main" (edit/quoted (:ns source)))
      former (inherit workspace source former))))

(defn- hand-over
  "The edits that take a file which gets a library out of the programs and tests that listed it.
  A test keeps a namespace with tests, since it runs only those of its own `srcs`."
  [workspace {:keys [source former-owners]}]
  (for [{:keys [kind package] :as target} former-owners
        :when (and (workspace/editable? workspace target)
                   (or (= :binary kind) (and (= :test kind) (not (namespaces/test? source)))))
        path (cons (:path source) (namespaces/companions workspace source))
        entry (package/removable target "srcs")
        :when (= path (paths/join package entry))]
    [target #(edit/remove-string % "srcs" entry)]))

(defn- write-plans [workspace plans]
  (let [named (for [[folder plans] (group-by #(workspace/package-of workspace (:path (:source %))) plans)
                    :when folder
                    plan (sort-by (juxt (comp {:library 0 :binary 1 :test 2} :kind) :name)
                                  (names/assign workspace folder plans))]
                (assoc plan :folder folder :text (rule-text workspace folder plan)))
        edited (workspace/edit-targets workspace (mapcat #(hand-over workspace %) plans))]
    (-> edited
        (workspace/set-texts (into {} (for [[folder plans] (group-by :folder named)]
                                        [folder (reduce edit/append-statement
                                                        (get-in edited [:packages folder :text])
                                                        (map :text plans))])))
        (update :created into (map #(paths/label (:folder %) (:name %)) named)))))

(defn- add-companions [workspace]
  (file-labels/add-files
   workspace "srcs"
   (for [target (workspace/editable-targets workspace)
         :let [listed (set (workspace/files-of workspace target "srcs"))]
         :when (not (contains? listed nil))
         path (distinct (mapcat #(namespaces/companions workspace %)
                                (workspace/sources-of workspace target)))
         :when (not (listed path))]
     [target path])))

(defn add-targets [workspace]
  (let [{:keys [buildable problems]} (layout/obstacles workspace (orphans workspace))
        required-files (memoize #(namespaces/required-files workspace %))
        workspace (join-groups (update workspace :problems into problems)
                               required-files
                               (set (map :path buildable)))
        owners (owners workspace)
        orphans (remove (comp owners :path) buildable)
        workspace (layout/add-packages-for workspace orphans)
        orphan? (set (map :path orphans))]
    (->> (files-needing-library workspace owners required-files orphan?)
         (plans workspace owners orphan?)
         (write-plans workspace)
         add-companions)))
