(ns build-files.layout
  "Which namespaces get a target, and in which package."
  (:require [build-files.namespaces :as namespaces]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.projects :as projects]
            [build-files.source :as source]
            [build-files.workspace :as workspace]))

(def ^:private conventional-root
  "Matches src, test, src/main/clojure and the like. Its group is the folder above them."
  #"(?:(.*?)/)??(?:src|test)(?:/(?:main|test))?(?:/(?:clj|cljc|clojure))?")

(defn- required? [{:keys [sources]} ns-name]
  (some #(= ns-name (:ns %)) (mapcat :requires (vals sources))))

(defn- for-clojurescript? [{:keys [requires main? tests?]}]
  (and (not (or main? tests?))
       (some #(and (not (:optional? %)) (re-find #"^cljs\." (:ns %))) requires)))

(defn not-for-building?
  "Whether a file is one that projects keep beside their code: a script, a tool's settings, data, or the
  macros of their ClojureScript side."
  [workspace {:keys [path ns root script? error] :as source}]
  (or (and (nil? ns) (or script? (nil? error)))
      (and (or (#{"build" "user"} ns)
               (for-clojurescript? source)
               (and script? (not (some->> root (re-matches conventional-root)))))
           (not (required? workspace ns)))
      (#{"project.clj" "profiles.clj"} (paths/file-name path))
      (projects/in-resource-folder? (if root (str root "/") path))
      (namespaces/shadowed? workspace path)))

(defn- outside-paths? [workspace {:keys [path root]}]
  (when-let [{:keys [paths test-paths]} (projects/project-of workspace path)]
    (and root (not (or (re-matches conventional-root root) (paths root) (test-paths root))))))

(defn in-build?
  "Whether a source is one that has, or will get, a target."
  [workspace source]
  (not (or ((:excluded? workspace) (:path source))
           (not-for-building? workspace source)
           (outside-paths? workspace source))))

(defn- obstacle
  "The problem that keeps a namespace from getting a target, if there is one."
  [workspace {:keys [path ns root error] :as source}]
  (let [package (get-in workspace [:packages (workspace/package-of workspace path)])
        computed (first (remove #(package/known? % "srcs")
                                (filter (comp package/rule-names :kind) (:targets package))))
        skipped (partial workspace/problem source :warning "no target, since ")]
    (cond (outside-paths? workspace source)
          (let [{:keys [folder file]} (projects/project-of workspace path)]
            (assoc (skipped "it is in none of the source or test paths of " file)
                   :folder (paths/join folder (re-find #"^[^/]*" (paths/relative folder path)))))

          error (workspace/read-error source)
          (nil? root) (skipped "the namespace " ns " belongs in a file whose path ends in "
                               (source/stem ns) ".clj")
          computed (skipped "it may be among the computed `srcs` of " (:label computed)))))

(defn obstacles
  "The :buildable sources, and the :problems of the others. A folder of scripts gets only one."
  [workspace sources]
  (let [problems (keep #(obstacle workspace %) sources)]
    {:buildable (remove (comp (set (map :path problems)) :path) sources)
     :problems (for [[{:keys [folder] :as problem} & others] (vals (group-by (some-fn :folder :path) problems))]
                 (cond-> (dissoc problem :folder)
                   others (update :message str ". The same goes for " (count others) " more in " folder ".")))}))

(defn- natural-folder
  "The project's folder in the layout of deps.edn or Leiningen, and otherwise the file's own."
  [workspace {:keys [path root]}]
  (let [[conventional? above] (re-matches conventional-root root)
        project (:folder (projects/project-of workspace path))]
    (cond conventional? (if (and project (paths/within? (or above "") project)) project (or above ""))
          project project
          :else (paths/parent path))))

(defn- takes-files?
  "Whether a new package in this folder would take a file from a target above it."
  [workspace sources folder]
  (let [outer (workspace/package-of workspace folder)
        inside? #(paths/within? folder %)]
    (or (some #(and (inside? %) (not= folder %))
              (map #(paths/join outer %) (get-in workspace [:packages outer :named])))
        (some #(and (not (inside? (:path %))) (some inside? (namespaces/companions workspace %)))
              (filter (comp seq :loads) sources)))))

(defn- build-file-name [{:keys [packages exists?]} folder]
  (let [counts (frequencies (map (comp paths/file-name :file) (vals packages)))]
    (if (or (> (counts "BUILD.bazel" 0) (counts "BUILD" 0)) (exists? (paths/join folder "BUILD")))
      "BUILD.bazel"
      "BUILD")))

(defn may-hold-targets?
  "Whether a folder is a package, or can become one without harm."
  [workspace folder]
  (or (get-in workspace [:packages folder]) (not (takes-files? workspace nil folder))))

(defn ensure-package
  "Starts a package with this text, unless there is one. Its file is :required? even if it stays empty."
  [workspace folder text]
  (cond-> workspace
    (not (get-in workspace [:packages folder]))
    (workspace/add-packages [{:folder folder
                              :file (paths/join folder (build-file-name workspace folder))
                              :text text
                              :required? true}])))

(defn add-packages-for
  "Starts the packages that these sources lack."
  [workspace sources]
  (workspace/add-packages
   workspace
   (for [folder (distinct (for [source sources
                                :let [natural (natural-folder workspace source)
                                      existing (workspace/package-of workspace (:path source))]
                                :when (or (nil? existing) (> (count natural) (count existing)))]
                            natural))
         :when (not (takes-files? workspace sources folder))]
     {:folder folder :file (paths/join folder (build-file-name workspace folder)) :text ""})))
