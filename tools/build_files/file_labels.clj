(ns build-files.file-labels
  "Adds files to `srcs`, `resources` and `data`. Bazel lets a target name a file of another package
  only if that package exports it."
  (:require [build-files.edit :as edit]
            [build-files.paths :as paths]
            [build-files.workspace :as workspace]))

(defn- export [workspace files]
  (workspace/set-texts
   workspace
   (into {} (for [[folder files] (group-by #(workspace/package-of workspace %) files)
                  :let [{:keys [text exported]} (get-in workspace [:packages folder])
                        names (->> files (map #(paths/relative folder %)) (remove exported) distinct)]
                  :when (seq names)]
              [folder (edit/append-statement text (edit/exports-text names))]))))

(defn add-files
  "Adds files to the attribute `key`. Each wish is a target and a path."
  [workspace key wishes]
  (let [home #(workspace/package-of workspace %)
        foreign? (fn [[target path]] (not= (:package target) (home path)))
        exportable? (fn [[_ path]]
                      (some->> (get-in workspace [:packages (home path) :file])
                               (workspace/selected? workspace)))
        [refused granted] ((juxt filter remove) #(and (foreign? %) (not (exportable? %))) wishes)]
    (-> workspace
        (workspace/apply-outcomes
         (concat (for [[target path :as wish] granted
                       :let [name (paths/relative (home path) path)
                             entry (if (foreign? wish) (paths/label (home path) name) name)]]
                   [target #(edit/add-string % key entry)])
                 (for [[target path] refused]
                   (workspace/problem (workspace/place-of workspace target) :warning (:label target)
                                      " needs " path ", which is in no package that is being updated."
                                      " Put a BUILD file above it, or add its label to `" key "`."))))
        (export (map second (filter foreign? granted))))))

(defn add-patterns
  "Adds the files that patterns match. Each wish is a target, a glob pattern from the workspace's root, and its files.
  Those are added one by one where a glob would repeat a label, or cannot see them all."
  [workspace key wishes]
  (let [listed (memoize #(set (workspace/files-of workspace (get-in workspace [:targets %]) key)))
        globbable? (fn [[{:keys [label package]} pattern files]]
                     (and (paths/within? package pattern)
                          (not-any? (listed label) files)
                          (every? #(= package (workspace/package-of workspace %)) files)))
        [globs others] ((juxt filter remove) globbable? wishes)
        workspace (add-files workspace key (for [[target _ files] others
                                                 file (remove (listed (:label target)) files)]
                                             [target file]))]
    (workspace/apply-outcomes
     workspace
     (for [[label wishes] (group-by (comp :label first) globs)
           :let [{:keys [package] :as target} (get-in workspace [:targets label])
                 patterns (sort (for [[_ pattern] wishes] (paths/relative package pattern)))]]
       [target #(edit/add-term % key (edit/glob-text patterns))]))))
