(ns build-files.test-data
  "Adds to a test's `data` the files and folders that its code names by their paths from the project's folder."
  (:require [build-files.edit :as edit]
            [build-files.file-labels :as file-labels]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.workspace :as workspace]
            [clojure.string :as str]))

(defn- named-path
  "The file or the folder that a string names. One that is only the start or the pattern of a path, such as
  test/data/%s.edn, names its folder. A single word is a path only if the code has `opened?` it."
  [workspace base opened? text]
  (when (and (re-matches #"[^/\s:][^\n:]*" text)
             (or (opened? text) (re-find #"[^.][./]" text))
             (not (str/starts-with? text "..")))
    (let [path (paths/normalize (paths/join base text))
          folder (paths/parent (re-find #"^[^%{*]*" path))
          found? #(and (not= base %) (paths/within? base %) (seq (workspace/files-in workspace %)))]
      (cond (or ((:files workspace) path) (found? path)) path
            (and (re-find #"[%{*]|[-_.]$" text) (found? folder)) folder))))

(defn- mentioned-files
  "The files, other than code, whose paths are words of a longer string, such as a command line."
  [{:keys [files sources]} base text]
  (->> (re-seq #"[\w.-]+(?:/[\w.-]+)+" text)
       (map #(paths/join base %))
       (filter #(and (files %) (not (get-in sources [% :root]))))))

(defn- with-neighbours
  "A fixture often includes others, or has its expected output beside it."
  [{:keys [files sources] :as workspace} base path]
  (let [folder (paths/parent path)
        home #(workspace/package-of workspace %)]
    (if (and (files path)
             (not (get-in sources [path :root]))
             (not= base folder)
             (every? #(= (home folder) (home %)) (workspace/files-in workspace folder)))
      folder
      path)))

(defn- named-paths
  "The outermost files and folders that the code of these targets names."
  [workspace base targets]
  (let [named (into (sorted-set) (for [{:keys [strings opened]} (mapcat #(workspace/sources-of workspace %) targets)
                                       path (concat (keep #(named-path workspace base opened %) (concat strings opened))
                                                    (mapcat #(mentioned-files workspace base %) strings))]
                                   (with-neighbours workspace base path)))]
    (remove #(some named (paths/folders-above %)) named)))

(defn- add-test-data [workspace {:keys [label package attributes] :as target}]
  (let [base (:folder (workspace/project-of-target workspace target) "")
        below (workspace/targets-below workspace [label])
        present? (set (mapcat #(workspace/files-of workspace % "data") below))
        named (named-paths workspace base below)
        current #(get-in % [:targets label])]
    (as-> workspace workspace
      (file-labels/add-files workspace "data" (for [file (filter (:files workspace) named) :when (not (present? file))]
                                                [(current workspace) file]))
      (file-labels/add-patterns workspace "data" (for [folder named
                                                       :let [files (workspace/files-in workspace folder)]
                                                       :when (not-every? present? files)]
                                                   [(current workspace) (str folder "/**") files]))
      (workspace/apply-outcomes
       workspace
       (when (and (seq named) (not= "" base) (not (attributes "data_root")))
         [[(current workspace) #(edit/add-attribute % "data_root" (edit/quoted (paths/folder-from package base)))]])))))

(defn add-data [workspace]
  (reduce add-test-data workspace (filter #(and (= :test (:kind %)) (package/extensible? % "data"))
                                          (workspace/editable-targets workspace))))
