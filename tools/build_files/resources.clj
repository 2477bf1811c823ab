(ns build-files.resources
  "Adds to `resources` the files that a target's sources look up, unless its programs have them."
  (:require [build-files.edit :as edit]
            [build-files.file-labels :as file-labels]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.projects :as projects]
            [build-files.workspace :as workspace]
            [clojure.string :as str]))

(def ^:private roots
  "The folders below which a file has a name of its own, as in rules/private/resources.bzl."
  #{"resources" "dev-resources" "test-resources" "src" "test"})

(defn- named-root? [workspace path folder]
  (or (= "" folder) (roots (paths/file-name folder)) (= folder (workspace/package-of workspace path))))

(defn- declared-root
  "The folder of a project's paths that holds a file, unless the rules know it by its name."
  [workspace path]
  (let [{:keys [paths test-paths]} (projects/project-of workspace path)]
    (first (for [folder (paths/folders-above path)
                 :when (and (or (contains? paths folder) (contains? test-paths folder))
                            (not (named-root? workspace path folder)))]
             folder))))

(defn- names-of [workspace path]
  (distinct (for [folder (paths/folders-above path)
                  :when (or (named-root? workspace path folder) (= folder (declared-root workspace path)))]
              (paths/relative folder path))))

(defn- for-tests? [workspace path]
  (or (some? (re-find #"(^|/)(dev-resources|test-resources|test)/" path))
      (boolean (some (:test-paths (projects/project-of workspace path) #{}) (paths/folders-above path)))))

(defn- resource-folder
  "The folder that holds a file and is there for resources: one that is named so, or a project's path with no code."
  [workspace path]
  (or (re-find #"^(?:[^/]+/)*?(?:dev-|test-)?resources(?=/)" path)
      (when-let [root (declared-root workspace path)]
        (when-not ((:source-roots workspace) root) root))))

(defn- on-class-path?
  "Whether a string that is no argument of a lookup is likely to mean this file."
  [workspace name path]
  (and (not (projects/in-resource-folder? name))
       (or (resource-folder workspace path)
           (when-let [{:keys [paths test-paths]} (projects/project-of workspace path)]
             (and (not (get-in workspace [:sources path]))
                  (some #(= path (paths/join % name)) (concat paths test-paths)))))))

(defn- named-files
  "The files that a source names. A string that it does not look up itself may be for a function
  that does, so it counts if it names a file on the class path in the same package."
  [workspace files-by-name test? {:keys [path resources strings]}]
  (for [name (sort strings)
        :let [files (cond->> (files-by-name name)
                      (not (resources name))
                      (filter #(and (on-class-path? workspace name %)
                                    (= (workspace/package-of workspace path)
                                       (workspace/package-of workspace %)))))]
        file (take 1 (sort-by #(not= test? (for-tests? workspace %)) (paths/nearest path identity files)))]
    file))

(defn- resource-folders
  "The resource folders of a package that have files, as a map from each to its files."
  [workspace folder test?]
  (->> (get-in workspace [:packages folder :files])
       (map #(paths/join folder %))
       (filter #(or test? (not (for-tests? workspace %))))
       (group-by #(resource-folder workspace %))
       (filter #(and (key %) (not= folder (key %)) (paths/within? folder (key %))))
       (sort-by key)))

(defn- embedded-test
  "A function of a target and a file: whether the target, or else every program and test above it,
  embeds the file or may do so. The programs of a project with a lock may have it only because they have the whole
  class path, while a library's macro needs it as the target is built."
  [workspace]
  (let [below (memoize #(workspace/targets-below workspace [%]))
        files (memoize (fn [label]
                         (set (mapcat #(workspace/files-of workspace % "resources") (below label)))))
        embeds? (fn [label file] (or (contains? (files label) file) (contains? (files label) nil)))
        programs (map :label (filter (comp #{:binary :test} :kind) (vals (:targets workspace))))
        above (memoize (fn [label] (filter #(some (comp #{label} :label) (below %)) programs)))]
    (fn [{:keys [label] :as target} file]
      (or (embeds? label file)
          (and (not (:class-path (workspace/project-of-target workspace target)))
               (seq (above label))
               (every? #(embeds? % file) (above label)))))))

(defn- add-folders
  "A computed name could be any file, unless the user has said which by writing the attribute."
  [workspace]
  (let [embedded? (embedded-test workspace)]
    (workspace/apply-outcomes
     workspace
     (for [{:keys [package label attributes] :as target} (workspace/editable-targets workspace)
           :let [source (first (filter :computes-resource? (workspace/sources-of workspace target)))]
           :when (and source (not (attributes "resources")))
           :let [folders (resource-folders workspace package (workspace/test-code? target))
                 patterns (for [[folder files] folders
                                :when (not-every? #(embedded? target %) files)]
                            (str (paths/relative package folder) "/**"))]]
       (cond (seq patterns)
             [target #(edit/add-attribute % "resources" (edit/glob-text patterns))]

             (and (empty? folders) ((:created workspace) label))
             (workspace/problem source :warning "this computes the name of a resource, so list the"
                                " files that it may need in the `resources` of " label))))))

(defn- class-path-patterns
  "Pairs of a pattern and its files, for all that is in some folders of a class path and is not code."
  [workspace roots]
  (->> (for [root (sort (disj roots ""))
             :when (not-any? roots (butlast (paths/folders-above root)))
             file (workspace/files-in workspace root)
             :when (not (str/starts-with? (paths/file-name file) "."))
             :let [extension (re-find #"\.\w+$" file)
                   pattern (cond (not ((:source-roots workspace) root)) "**"
                                 (not (contains? #{nil ".clj" ".cljc" ".cljs" ".java" ".bazel"} extension))
                                 (str "**/*" extension))]
             :when pattern]
         {(paths/join root pattern) [file]})
       (apply merge-with into (sorted-map))))

(defn- add-class-path
  "A library may look up any name: a template that another includes, or settings that only it knows of. This
  gives the targets of some kinds the project's :paths or its :test-paths."
  [workspace kinds key]
  (let [embedded? (embedded-test workspace)
        looks-up? (fn [{:keys [label] :as target}]
                    (if-let [sources (get-in workspace [:imported label])]
                      (some #(or (:computes-resource? %) (seq (:resources %))) sources)
                      (projects/generated-import? workspace target)))
        computes? #(some :computes-resource? (workspace/sources-of workspace %))]
    (file-labels/add-patterns
     workspace "resources"
     (for [{:keys [kind label] :as target} (workspace/maintained-targets workspace)
           :let [project (workspace/project-of-target workspace target)]
           :when (and project (kinds kind) (package/extensible? target "resources"))
           :when (some (if (= :test kind) (some-fn looks-up? computes?) looks-up?)
                       (workspace/targets-below workspace [label]))
           [pattern files] (class-path-patterns workspace (key project))
           :when (not-every? #(embedded? target %) files)]
       [target pattern files]))))

(defn- add-files [workspace]
  (let [wanted? (set (mapcat :strings (vals (:sources workspace))))
        files-by-name (apply merge-with into {}
                             (for [path (:files workspace)
                                   name (filter wanted? (names-of workspace path))]
                               {name [path]}))
        embedded? (embedded-test workspace)
        named (memoize (fn [test? label]
                         (mapcat #(named-files workspace files-by-name test? %)
                                 (workspace/sources-of workspace (get-in workspace [:targets label])))))
        ;; A test may have its own file for a name that the code below it looks up.
        stand-ins (fn [test]
                    (filter #(for-tests? workspace %)
                            (mapcat #(named true (:label %)) (workspace/targets-below workspace [(:label test)]))))]
    (file-labels/add-files
     workspace "resources"
     (for [target (workspace/editable-targets workspace)
           file (distinct (concat (named (workspace/test-code? target) (:label target))
                                  (when (= :test (:kind target)) (stand-ins target))))
           :when (not (embedded? target file))]
       [target file]))))

(defn- add-roots [workspace]
  (workspace/apply-outcomes
   workspace
   (for [{:keys [package] :as target} (workspace/maintained-targets workspace)
         :when (package/known? target "resource_roots")
         root (distinct (keep #(some->> % (declared-root workspace) (paths/folder-from package))
                              (workspace/files-of workspace target "resources")))
         :when (not-any? #{root} (package/values target "resource_roots"))]
     [target #(edit/add-string % "resource_roots" root)])))

(defn add-resources [workspace]
  (-> (assoc workspace :source-roots (set (keep :root (vals (:sources workspace)))))
      add-folders
      ;; Of two files with one name the first counts, and for a test that is its own.
      (add-class-path #{:test} :test-paths)
      (add-class-path #{:binary :test :repl} :paths)
      add-files
      add-roots))
