(ns build-files.namespaces
  "How the Clojure files of a workspace relate to each other, and which target gives which."
  (:require [build-files.class-path :as class-path]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.projects :as projects]
            [build-files.source :as source]
            [build-files.workspace :as workspace]
            [clojure.string :as str]))

(defn shadowed?
  "Whether a .cljc file has a .clj file beside it, which Clojure loads instead."
  [{:keys [sources]} path]
  (and (str/ends-with? path ".cljc") (contains? sources (subs path 0 (dec (count path))))))

(defn sources-named
  "The files of a namespace that are nearest to the path `from`."
  [workspace from ns-name]
  (->> (get-in workspace [:sources-by-stem (source/stem ns-name)])
       (remove #(shadowed? workspace (:path %)))
       (paths/nearest from :path)))

(defn- data-readers-near [workspace path tag]
  (paths/nearest path :path (filter #(contains? (:readers %) tag) (:data-readers workspace))))

(defn- late-requirements
  "The program's code cannot depend on a test's, and a name is too little to depend on another project."
  [workspace {:keys [path late] :as source}]
  (for [ns-name late
        :let [named (first (sources-named workspace path ns-name))]
        :when (and named
                   (projects/in-project? workspace (projects/project-of workspace path) (:path named))
                   (not (:tests? named))
                   (or (projects/for-tests? workspace source) (not (projects/for-tests? workspace named))))]
    {:ns ns-name :path path :line 1 :optional? true :late? true}))

(defn requirements
  "The :requires of a source that are not bundled, the namespaces of its tags' readers, and its :late names."
  [workspace {:keys [path requires tags] :as source}]
  (remove #(source/bundled? (:ns %))
          (concat requires
                  (for [tag tags
                        file (data-readers-near workspace path tag)]
                    {:ns (get-in file [:readers tag]) :path path :line 1 :optional? true})
                  (late-requirements workspace source))))

(defn- loaded-files [{:keys [sources]} {:keys [root path]} loader]
  (for [given (:loads loader)
        :let [stem (paths/normalize (paths/join (if (str/starts-with? given "/") root (paths/parent path))
                                                given))]
        file (take 1 (filter sources [(str stem ".clj") (str stem ".cljc")]))]
    file))

(defn- data-readers-of
  "A data_readers.clj goes with its readers, or with the users of a tag whose reader is elsewhere."
  [workspace {:keys [path tags]}]
  (for [file (:data-readers workspace)
        [tag reader-ns] (:readers file)
        :let [homes (sources-named workspace (:path file) reader-ns)]
        :when (if (seq homes)
                (some #(= path (:path %)) homes)
                (and (tags tag) (some #{file} (data-readers-near workspace path tag))))]
    (:path file)))

(defn requirement-files
  "The `requirements` of the source at a path that the workspace has, each with its :file."
  [workspace path]
  (for [requirement (requirements workspace (get-in workspace [:sources path]))
        required (sources-named workspace path (:ns requirement))]
    (assoc requirement :file (:path required))))

(defn- loaded-together
  "A namespace may end by requiring one that requires it back. Only one target can hold the two, and it is the first
  such namespace's."
  [workspace {:keys [path requires]}]
  (when (some :at-load? requires)
    (let [loads (memoize #(filter (some-fn :at-load? (complement :optional?)) (requirement-files workspace %)))
          below (memoize (fn [path] (workspace/reachable #(map :file (loads %)) [path])))
          cycle (into (sorted-set) (filter #((below %) path)) (below path))
          closes? (fn [member] (some #(and (:at-load? %) (cycle (:file %))) (loads member)))]
      (when (= path (first (filter closes? cycle)))
        cycle))))

(defn companions
  "The other files that the target of a namespace must have: its parts, its data_readers.clj, and the namespaces
  that are `loaded-together` with it."
  [{:keys [sources] :as workspace} source]
  (when (:root source)
    (-> (workspace/reachable #(loaded-files workspace source (sources %)) [(:path source)])
        (into (data-readers-of workspace source))
        (into (loaded-together workspace source))
        (disj (:path source))
        sort)))

(defn visible-sources
  "The facts of the files that a namespace has for the code at `path`: its project's, a library's, or any others."
  [workspace path ns-name]
  (let [project (projects/project-of workspace path)
        named (first (sources-named workspace path ns-name))
        own (when named (cons named (map (:sources workspace) (companions workspace named))))]
    (or (when (and named (projects/in-project? workspace project (:path named))) own)
        (class-path/sources-of (:class-path project) ns-name)
        own)))

(defn required-files
  "The files of the namespaces that the one at `path` requires, itself or in its parts."
  [{:keys [sources] :as workspace} path]
  (let [own (cons path (companions workspace (sources path)))]
    (remove (set own) (map :file (mapcat #(requirement-files workspace %) own)))))

(defn offers
  "The namespaces that a target gives to its dependents, as maps of :stem, :label and :path. Those from
  a lock are :locked?, and are not for other projects to pick."
  [workspace {:keys [label kind] :as target}]
  (cond (= :import kind)
        (for [ns-name (package/values target "namespaces")]
          {:stem (source/stem ns-name) :label label :path (workspace/build-file workspace target)
           :locked? (projects/generated-import? workspace target)})

        (workspace/library? target)
        (for [{:keys [ns path]} (workspace/sources-of workspace target) :when ns]
          {:stem (source/stem ns) :label label :path path})))

(defn own-imports
  "The imports that the user has written for a project, or outside of any."
  [workspace project]
  (filter #(and (= :import (:kind %))
                (not= (:package %) (projects/imports-folder project))
                (contains? (hash-set nil (:folder project)) (:folder (workspace/project-of-target workspace %))))
          (vals (:targets workspace))))

(defn named-as-test? [{:keys [ns]}]
  (some? (re-find #"[-_.]tests?$|(^|\.)test[-_][^.]*$" ns)))

(defn test?
  "Whether a namespace has tests. One that is named so may make them with a macro of its own."
  [{:keys [ns tests? requires]}]
  (or tests? (and (str/ends-with? ns "-test") (some #(= "clojure.test" (:ns %)) requires))))

(defn program?
  "Whether a namespace has a -main that is more than a way to run its tests."
  [source]
  (and (:main? source) (not (and (test? source) (named-as-test? source)))))
