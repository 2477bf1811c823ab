(ns build-files.resources
  "Adds to `resources` the files that a target's sources look up, unless its programs have them."
  (:require [build-files.edit :as edit]
            [build-files.file-labels :as file-labels]
            [build-files.layout :as layout]
            [build-files.paths :as paths]
            [build-files.workspace :as workspace]))

(def ^:private roots
  "The folders below which a file has a name of its own, as in rules/private/resources.bzl."
  #{"resources" "dev-resources" "test-resources" "src" "test"})

(defn- names-of [workspace path]
  (distinct (for [folder (paths/folders-above path)
                  :when (or (= "" folder)
                            (roots (paths/file-name folder))
                            (= folder (workspace/package-of workspace path)))]
              (paths/relative folder path))))

(defn- for-tests? [path]
  (some? (re-find #"(^|/)(dev-resources|test-resources|test)/" path)))

(defn- named-files
  "The files that a source names. A string that it does not look up itself may be for a function
  that does, so it counts if it names a file in a resource folder of the same package."
  [workspace files-by-name test? {:keys [path resources strings]}]
  (for [name (sort strings)
        :let [files (cond->> (files-by-name name)
                      (not (resources name))
                      (filter #(and (layout/in-resource-folder? %)
                                    (not (layout/in-resource-folder? name))
                                    (= (workspace/package-of workspace path)
                                       (workspace/package-of workspace %)))))]
        file (take 1 (sort-by #(not= test? (for-tests? %)) (paths/nearest path identity files)))]
    file))

(defn- resource-folders
  "The resource folders of a package that have files, as a map from each to its files."
  [workspace folder test?]
  (->> (get-in workspace [:packages folder :files])
       (filter #(and (layout/in-resource-folder? %) (or test? (not (for-tests? %)))))
       (group-by #(re-find #"^(?:[^/]+/)*?(?:dev-|test-)?resources(?=/)" %))
       (sort-by key)))

(defn- embedded-test
  "A function of a target and a file: whether the target, or else every program and test above it,
  embeds the file or may do so."
  [workspace]
  (let [below (memoize #(workspace/targets-below workspace [%]))
        files (memoize (fn [label]
                         (set (mapcat #(workspace/files-of workspace % "resources") (below label)))))
        embeds? (fn [label file] (or (contains? (files label) file) (contains? (files label) nil)))
        programs (map :label (filter (comp #{:binary :test} :kind) (vals (:targets workspace))))
        above (memoize (fn [label] (filter #(some (comp #{label} :label) (below %)) programs)))]
    (fn [{:keys [label]} file]
      (or (embeds? label file)
          (and (seq (above label)) (every? #(embeds? % file) (above label)))))))

(defn- test-target? [{:keys [kind attributes]}]
  (or (= :test kind) (contains? attributes "testonly")))

(defn- add-folders
  "A computed name could be any file, unless the user has said which by writing the attribute."
  [workspace]
  (let [embedded? (embedded-test workspace)]
    (workspace/apply-outcomes
     workspace
     (for [{:keys [package label attributes] :as target} (workspace/editable-targets workspace)
           :let [source (first (filter :computes-resource? (workspace/sources-of workspace target)))]
           :when (and source (not (attributes "resources")))
           :let [folders (resource-folders workspace package (test-target? target))
                 patterns (for [[folder files] folders
                                :when (not-every? #(embedded? target (paths/join package %)) files)]
                            (str folder "/**"))]]
       (cond (seq patterns)
             [target #(edit/add-attribute % "resources" (edit/glob-text patterns))]

             (and (empty? folders) ((:created workspace) label))
             (workspace/problem source :warning "this computes the name of a resource, so list the"
                                " files that it may need in the `resources` of " label))))))

(defn- add-files [workspace]
  (let [wanted? (set (mapcat :strings (vals (:sources workspace))))
        files-by-name (apply merge-with into {}
                             (for [path (:files workspace)
                                   name (filter wanted? (names-of workspace path))]
                               {name [path]}))
        embedded? (embedded-test workspace)]
    (file-labels/add-files
     workspace "resources"
     (for [target (workspace/editable-targets workspace)
           file (distinct (mapcat #(named-files workspace files-by-name (test-target? target) %)
                                  (workspace/sources-of workspace target)))
           :when (not (embedded? target file))]
       [target file]))))

(defn add-resources [workspace]
  (-> workspace add-folders add-files))
