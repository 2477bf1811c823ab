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

(defn- local-root?
  "Whether another project, apart from those inside it, such as its examples, has this one as a library."
  [{:keys [projects]} {:keys [folder]}]
  (some #(and ((:local-roots %) folder) (not (paths/within? folder (:folder %)))) (vals projects)))

(defn- secondary?
  "Whether a project is a part of another, and nothing shows that the user wants it built for itself."
  [{:keys [files folders] :as workspace} {:keys [folder] :as project}]
  (and (or (local-root? workspace project) (projects/project-of workspace folder))
       (not (files (lock-file project)))
       (not-any? #(paths/within? folder %) folders)
       (not-any? #(paths/within? folder (:package %)) (workspace/clojure-targets workspace))))

(defn- leave-out [workspace {:keys [folder]}]
  (update workspace :excluded? some-fn #(paths/within? folder %)))

(defn- add-lock
  [workspace {:keys [folder file] :as project} {:keys [paths test-paths libraries lock-text lock-current? warnings]}]
  (let [label (paths/label folder resolver/lock-name)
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

(defn- resolve-project
  "A part of another project may rely on that one's repositories and versions, so its failure stops nothing."
  [workspace {:keys [folder file] :as project}]
  (let [[resolved error] (try [((:resolve workspace) folder)] (catch clojure.lang.ExceptionInfo e [nil e]))
        remedy (str "\nTo leave that project out, put `# build_files: exclude " folder "` in the root's BUILD file.")]
    (cond resolved (add-lock workspace project resolved)
          (= "" folder) (throw error)
          (secondary? workspace project)
          (update (leave-out workspace project) :problems conj
                  (workspace/problem {:path file} :warning "no targets, since " (ex-message error) remedy))
          :else (throw (ex-info (str "in " folder ": " (ex-message error) remedy) {} error)))))

(defn- update-project [{:keys [excluded? sources] :as workspace} {:keys [file] :as project}]
  (let [own (filter #(and (projects/in-project? workspace project (:path %)) (layout/in-build? workspace %))
                    (vals sources))]
    (cond (or (excluded? file)
              (projects/in-resource-folder? file)
              (not-any? #(workspace/selected? workspace %) (cons file (map :path own)))
              (not (needs-lock? workspace project own)))
          workspace

          ;; Its users import it, and it has nothing of its own to run.
          (and (local-root? workspace project)
               (secondary? workspace project)
               (not-any? #(or (:main? %) (:tests? %) (projects/for-tests? workspace %)) own))
          (leave-out workspace project)

          :else (resolve-project workspace project))))

(defn- abandoned-locks [workspace]
  (for [{:keys [label] :as declared} (module-file/declared-locks workspace)
        :let [[folder] (paths/split-label label)]
        :when (and folder (not (get-in workspace [:projects folder])))]
    (workspace/problem declared :warning "no deps.edn or project.clj is beside " label
                       ". Remove these lines, and the repository from `use_repo`.")))

(defn add-locks [workspace]
  (-> (reduce update-project workspace (when (workspace/uses-bzlmod? workspace) (vals (:projects workspace))))
      (update :problems into (abandoned-locks workspace))))
