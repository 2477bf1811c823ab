(ns build-files.projects
  "The folders that have a deps.edn or a project.clj. A project has:

  :folder, :file       its own, and that manifest
  :paths, :test-paths  the sets of its folders of sources and resources, and of those that only tests get
  :has-dependencies?   whether the manifest lists a library other than Clojure
  :program-depends?    whether it does so outside its aliases and profiles
  :local-roots         the folders of its :local/root dependencies
  :class-path          the libraries of its lock, if it has one
  :repository          the name under which Bazel has those"
  (:require [build-files.forms :as forms]
            [build-files.paths :as paths]))

(def ^:private manifests ["deps.edn" "project.clj"])

(defn- values-for [keys form]
  (for [[key value] (cond (map? form) form, (seq? form) (partition 2 1 form))
        :when (keys key)]
    value))

(defn- listed-after
  "The values that follow these keys anywhere in the forms."
  [keys forms]
  (mapcat #(values-for keys %) (forms/subforms #{} forms)))

(defn- has-library? [dependency-lists]
  (some #(and (coll? %) (not= 'org.clojure/clojure (first %))) (apply concat (filter coll? dependency-lists))))

(defn- declared-paths [forms]
  (if-let [{:keys [paths aliases] :or {paths ["src"]}} (first (filter map? forms))]
    (let [aliases (when (map? aliases) aliases)
          expand (fn [paths] (map #(get aliases % %) (flatten [paths])))]
      [(expand paths)
       (for [[alias options] aliases :when (re-find #"test" (str alias))]
         (expand [(:extra-paths options) (:replace-paths options)]))])
    [(listed-after #{:source-paths :resource-paths} forms) (listed-after #{:test-paths} forms)]))

(defn- in-workspace [folder given]
  (for [path (flatten given) :when (string? path)]
    (paths/normalize (paths/join folder path))))

(defn with-paths
  "Takes folders that are given as in the manifest."
  [{:keys [folder] :as project} paths test-paths]
  (let [paths (set (in-workspace folder paths))]
    (assoc project :paths paths :test-paths (set (remove paths (in-workspace folder test-paths))))))

(defn- describe [read file]
  (let [{:keys [forms]} (forms/read-forms (read file))
        keys #{:deps :extra-deps :replace-deps :dependencies}]
    (apply with-paths
           {:folder (paths/parent file)
            :file file
            :local-roots (set (in-workspace (paths/parent file) (listed-after #{:local/root} forms)))
            :has-dependencies? (has-library? (listed-after keys forms))
            :program-depends? (has-library? (mapcat #(values-for keys %) forms))}
           (declared-paths forms))))

(defn find-projects
  "The projects of a workspace, by folder."
  [{:keys [files read]}]
  (into (sorted-map)
        (for [manifest (reverse manifests)
              file files
              :when (= manifest (paths/file-name file))]
          [(paths/parent file) (describe read file)])))

(defn project-of
  "The nearest project above a path."
  [{:keys [projects]} path]
  (some projects (paths/folders-above path)))

(defn in-project? [workspace project path]
  (= (:folder project) (:folder (project-of workspace path))))

(defn in-resource-folder? [path]
  (some? (re-find #"(^|/)(dev-|test-)?resources/" path)))

(defn test-like?
  "Whether a root is named as those of tests are."
  [root]
  (some? (re-find #"(^|/)test(/(clj|cljc|clojure))?$" root)))

(defn for-tests?
  "Whether a source is below a root that the program does without."
  [workspace {:keys [path root]}]
  (and root (or (test-like? root) (contains? (:test-paths (project-of workspace path)) root))))

(defn imports-folder
  "The package that has the clj_import of each library."
  [project]
  (paths/join (:folder project) "clojure_deps"))

(defn generated-import?
  "Whether a target is among a project's imports of the libraries in its lock."
  [workspace {:keys [kind package]}]
  (and (= :import kind)
       (when-let [project (get-in workspace [:projects (paths/parent package)])]
         (and (:class-path project) (= package (imports-folder project))))))
