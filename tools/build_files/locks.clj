(ns build-files.locks
  "The first step: resolves each project that has dependencies, and writes its lock and its lines in MODULE.bazel."
  (:require [build-files.class-path :as class-path]
            [build-files.layout :as layout]
            [build-files.module-file :as module-file]
            [build-files.namespaces :as namespaces]
            [build-files.paths :as paths]
            [build-files.projects :as projects]
            [build-files.resolver.api :as resolver]
            [build-files.source :as source]
            [build-files.workspace :as workspace]))

(defn- lock-file [project]
  (paths/join (:folder project) resolver/lock-name))

(defn- missing-namespaces
  "What the sources require, and neither a file nor an import that the user wrote has."
  [workspace sources]
  (let [offered? (set (map :stem (mapcat #(namespaces/offers workspace %) (vals (:targets workspace)))))]
    (for [source sources
          {:keys [ns class?]} (namespaces/requirements workspace source)
          :when (not (or class? (offered? (source/stem ns)) (get-in workspace [:sources-by-stem (source/stem ns)])))]
      ns)))

(defn- needs-lock?
  "A project that lists no library, or whose imports are all written by hand, needs no network."
  [workspace project sources]
  (let [missing (missing-namespaces workspace sources)]
    (or ((:files workspace) (lock-file project))
        (some #(re-find #"^clojure\.(spec|core\.specs)\." %) missing)
        (and (:has-dependencies? project) (seq missing))
        (and (:program-depends? project) (empty? (namespaces/own-imports workspace project))))))

(defn- projects-to-resolve [{:keys [excluded? projects] :as workspace}]
  (let [sources (group-by #(:folder (projects/project-of workspace (:path %)))
                          (filter #(layout/in-build? workspace %) (vals (:sources workspace))))]
    (for [{:keys [folder file] :as project} (when (workspace/uses-bzlmod? workspace) (vals projects))
          :when (and (not (excluded? file))
                     (not (projects/in-resource-folder? file))
                     (some #(workspace/selected? workspace %) (cons file (map :path (sources folder))))
                     (needs-lock? workspace project (sources folder)))]
      project)))

(defn- resolve-project [workspace {:keys [folder file]}]
  (try
    ((:resolve workspace) folder)
    (catch clojure.lang.ExceptionInfo e
      (throw (ex-info (if (= "" folder)
                        (ex-message e)
                        (str "in " folder ": " (ex-message e)
                             "\nTo leave that project out, put `# build_files: exclude "
                             folder "` in the root's BUILD file."))
                      {:file file}
                      e)))))

(defn- add-lock [workspace {:keys [folder file] :as project}]
  (let [{:keys [paths test-paths libraries lock-text lock-current? warnings]} (resolve-project workspace project)
        label (paths/label folder resolver/lock-name)
        declared (module-file/declared-locks (assoc workspace :read #(workspace/text-of workspace %)))
        known (:repository (first (filter #(= label (:label %)) declared)))
        repository (or known (module-file/repository-for (set (map :repository declared)) folder))]
    (cond-> (-> workspace
                (assoc-in [:projects folder] (assoc (projects/with-paths project paths test-paths)
                                                    :class-path (class-path/of libraries)
                                                    :repository repository))
                (update :problems into (map #(workspace/problem {:path file} :warning %) warnings)))
      (not lock-current?) (workspace/write (lock-file project) lock-text)
      (not known) (workspace/write module-file/file-name
                                   (module-file/declare-lock (workspace/text-of workspace module-file/file-name)
                                                             repository label)))))

(defn- abandoned-locks [workspace]
  (for [{:keys [label] :as declared} (module-file/declared-locks workspace)
        :let [[folder] (paths/split-label label)]
        :when (and folder (not (get-in workspace [:projects folder])))]
    (workspace/problem declared :warning "no deps.edn or project.clj is beside " label
                       ". Remove these lines, and the repository from `use_repo`.")))

(defn add-locks [workspace]
  (update (reduce add-lock workspace (projects-to-resolve workspace)) :problems into (abandoned-locks workspace)))
