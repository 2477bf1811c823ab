(ns build-files.layout
  "Which namespaces get a target, and in which package."
  (:require [build-files.namespaces :as namespaces]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.source :as source]
            [build-files.workspace :as workspace]))

(def ^:private conventional-root
  "Matches src, test, src/main/clojure and the like. Its group is the folder above them."
  #"(?:(.*?)/)??(?:src|test)(?:/(?:main|test))?(?:/(?:clj|cljc|clojure))?")

(defn test-root? [root]
  (some? (re-find #"(^|/)test(/(clj|cljc|clojure))?$" root)))

(defn in-resource-folder? [path]
  (some? (re-find #"(^|/)(dev-|test-)?resources/" path)))

(defn- project-file [{:keys [files]} path]
  (first (for [folder (paths/folders-above path)
               name ["deps.edn" "project.clj"]
               :let [file (paths/join folder name)]
               :when (and (files file) (not= file path))]
           file)))

(defn- declared-roots
  "The folders of sources and tests that a deps.edn or a project.clj lists."
  [workspace file]
  (let [forms (:forms (source/read-forms ((:read workspace) file)))
        settings (first (filter map? forms))
        lists (if settings
                (cons (:paths settings)
                      (for [[alias options] (:aliases settings) :when (re-find #"test" (str alias))]
                        (:extra-paths options)))
                (for [form (filter seq? forms)
                      [key value] (partition 2 1 form)
                      :when (#{:source-paths :test-paths} key)]
                  value))]
    (set (for [root (flatten lists) :when (string? root)]
           (paths/normalize (paths/join (paths/parent file) root))))))

(defn- required? [{:keys [sources]} ns-name]
  (some #(= ns-name (:ns %)) (mapcat :requires (vals sources))))

(defn not-for-building?
  "Whether a file is one that projects keep beside their code: a script, a tool's settings or data."
  [workspace {:keys [path ns root script? error]}]
  (or (and (nil? ns) (or script? (nil? error)))
      (and (or (#{"build" "user"} ns)
               (and script? (not (some->> root (re-matches conventional-root)))))
           (not (required? workspace ns)))
      (#{"project.clj" "profiles.clj"} (paths/file-name path))
      (in-resource-folder? (if root (str root "/") path))
      (namespaces/shadowed? workspace path)))

(defn obstacle
  "The problem that keeps a namespace from getting a target, if there is one."
  [workspace {:keys [path ns root error] :as source}]
  (let [project (project-file workspace path)
        package (get-in workspace [:packages (workspace/package-of workspace path)])
        computed (first (remove #(package/known? % "srcs")
                                (filter (comp package/rule-names :kind) (:targets package))))
        skipped (partial workspace/problem source :warning "no target, since ")]
    (cond (and project root (not (re-matches conventional-root root))
               (not ((declared-roots workspace project) root)))
          (skipped "it is in none of the source or test paths of " project)

          error (workspace/read-error source)
          (nil? root) (skipped "the namespace " ns " belongs in a file whose path ends in "
                               (source/stem ns) ".clj")
          computed (skipped "it may be among the computed `srcs` of " (:label computed)))))

(defn- natural-folder
  "The project's folder in the layout of deps.edn or Leiningen, and otherwise the file's own."
  [workspace {:keys [path root]}]
  (let [[conventional? above] (re-matches conventional-root root)
        project (some-> (project-file workspace path) paths/parent)]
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
