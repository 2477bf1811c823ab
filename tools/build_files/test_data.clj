(ns build-files.test-data
  "Adds to a test's `data` the files and folders that its code names by their paths from the project's folder."
  (:require [build-files.edit :as edit]
            [build-files.file-labels :as file-labels]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.workspace :as workspace]
            [clojure.string :as str]))

(defn- files-in [{:keys [files]} folder]
  (take-while #(paths/within? folder %) (subseq files > (str folder "/"))))

(defn- named-path
  "The file or the folder that a string names. One that is only the start or the pattern of a path, such as
  test/data/%s.edn, names its folder. A single word is a path only if the code has `opened?` it."
  [workspace base opened? text]
  (when (and (re-matches #"[^/\s:][^\n:]*" text)
             (or (opened? text) (re-find #"[^.][./]" text))
             (not (str/starts-with? text "..")))
    (let [path (paths/normalize (paths/join base text))
          folder (paths/parent (re-find #"^[^%{*]*" path))
          found? #(and (not= base %) (paths/within? base %) (seq (files-in workspace %)))]
      (cond (or ((:files workspace) path) (found? path)) path
            (and (re-find #"[%{*]|[-_.]$" text) (found? folder)) folder))))

(defn- wishes
  "The :files and the :folders, all of whose files are in its package, that a test names and lacks."
  [workspace base {:keys [label package] :as target}]
  (let [below (workspace/targets-below workspace [label])
        present (set (mapcat #(workspace/files-of workspace % "data") below))
        named (into (sorted-set) (for [{:keys [strings opened]} (mapcat #(workspace/sources-of workspace %) below)
                                       path (keep #(named-path workspace base opened %) (concat strings opened))]
                                   path))
        outermost (remove #(some named (paths/folders-above %)) named)
        files-of #(if ((:files workspace) %) [%] (files-in workspace %))
        own-folder? (fn [path] (and (not= package path)
                                    (not ((:files workspace) path))
                                    (every? #(= package (workspace/package-of workspace %)) (files-of path))))
        {folders true, others false} (group-by own-folder? (remove #(every? present (files-of %)) outermost))]
    {:named? (seq named) :folders folders :files (remove present (mapcat files-of others))}))

(defn- edits [{:keys [package attributes] :as target} base {:keys [named? folders]}]
  (cond-> []
    (seq folders)
    (conj [target #(edit/add-term % "data" (edit/glob-text (for [folder folders]
                                                             (str (paths/relative package folder) "/**"))))])

    (and named? (not= "" base) (not (attributes "data_root")))
    (conj [target #(edit/add-attribute % "data_root" (edit/quoted (paths/folder-from package base)))])))

(defn add-data [workspace]
  (let [tests (for [target (workspace/editable-targets workspace)
                    :when (and (= :test (:kind target))
                               (package/known? target "data")
                               (not (get-in target [:attributes "data" :keep?])))
                    :let [base (:folder (workspace/project-of-target workspace target) "")]]
                [target base (wishes workspace base target)])
        workspace (file-labels/add-files workspace "data" (for [[target _ {:keys [files]}] tests, file files]
                                                            [target file]))]
    (workspace/apply-outcomes workspace (mapcat (fn [[{:keys [label]} base wished]]
                                                  (edits (get-in workspace [:targets label]) base wished))
                                                tests))))
