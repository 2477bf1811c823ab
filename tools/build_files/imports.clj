(ns build-files.imports
  "The step that keeps a clj_import for each library of a lock that its project reaches. It adds to the workspace:

  :import-needs    by the label of a target or by the folder of a project, what it or its REPL needs of those imports,
                   as maps of :label and any :ns
  :imported        by the label of an import, the facts of the sources that it compiles
  :former-imports  the labels of those that it has removed"
  (:require [build-files.class-path :as class-path]
            [build-files.import-rules :as import-rules]
            [build-files.namespaces :as namespaces]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.projects :as projects]
            [build-files.reach :as reach]
            [build-files.source :as source]
            [build-files.workspace :as workspace]))

(defn- labels-by-stem [workspace targets]
  (into {} (map (juxt :stem :label)) (mapcat #(namespaces/offers workspace %) targets)))

(defn- target-needs
  "The project's own namespaces come first, as on its class path, and so does a target that the user has chosen."
  [workspace {:keys [class-path] :as project} own? target]
  (let [chosen (labels-by-stem workspace (remove #(projects/generated-import? workspace %)
                                                 (keep (:targets workspace) (workspace/deps-of workspace target))))
        elsewhere? (fn [ns-name]
                     (or (own? ns-name)
                         (chosen (source/stem ns-name))
                         (some #(projects/in-project? workspace project (:path %))
                               (get-in workspace [:sources-by-stem (source/stem ns-name)]))))
        main (when-let [ns-name (package/main-of target)] [{:requires [{:ns ns-name}] :tags #{}}])]
    (mapcat #(reach/needs-of class-path elsewhere? %) (concat (workspace/sources-of workspace target) main))))

(defn- pinned?
  "Whether an import is kept, or is used where the generator does not maintain the use."
  [workspace maintained? {:keys [label frozen?]}]
  (or frozen?
      (some (fn [{:keys [package] :as user}]
              (let [free? (set (for [entry (package/removable user "deps") :when (maintained? user)]
                                 (paths/absolute-label package entry)))]
                (and (not (free? label))
                     (some #{label} (concat (package/labels user "deps") (package/labels user "actual"))))))
            (vals (:targets workspace)))))

(defn- kept-needs
  "What the user has asked of the existing imports, beyond what the sources show."
  [workspace {:keys [class-path] :as project} users]
  (let [user? (set (map :label (filter #(workspace/fully-read? workspace %) users)))
        labels (set (for [{:keys [label kind]} (workspace/maintained-targets workspace)
                          :when (or (user? label) (#{:import :repl} kind))]
                      label))
        maintained? (comp labels :label)]
    (for [target (import-rules/existing workspace project)
          :let [whole? (pinned? workspace maintained? target)
                names (if whole? (package/values target "namespaces") (package/kept target "namespaces"))]
          need (concat (reach/needs-of class-path #{} {:requires (for [name names] {:ns name}) :tags #{}})
                       (when whole?
                         (for [library (import-rules/libraries-of project target)
                               :when (class-path/library class-path library)]
                           {:library library})))]
      need)))

(defn- plan-import
  "Lists only the namespaces and classes that the transpiler would not come to by itself."
  [label-of entry-needs {:keys [libraries needs label] :as group}]
  (let [own? (comp (set libraries) :library)]
    (assoc group
           :namespaces (into (sorted-set) (keep :ns) (concat (filter own? entry-needs)
                                                             (filter (every-pred own? :late?) needs)))
           :classes (into (sorted-set) (keep :class) (filter own? (concat entry-needs needs)))
           :deps (disj (into (sorted-set) (map label-of) needs) label))))

(defn- replaced-namespaces
  "An import compiles what its own jars have, so the workspace cannot stand in for a part of it."
  [workspace {:keys [class-path file]} {:keys [libraries needs]}]
  (for [{:keys [ns label]} (distinct (filter :label needs))
        :let [{:keys [library]} (first (class-path/sources-of class-path ns))]
        :when (and (some #{library} libraries) (= :library (get-in workspace [:targets label :kind])))]
    (workspace/problem {:path file} :error label " replaces the namespace " ns " of " library
                       ", which that library itself requires."
                       " Depend on a changed copy of the library, by :local/root.")))

(defn- add-project-imports [workspace {:keys [class-path folder] :as project}]
  (let [users (filter #(= folder (:folder (workspace/project-of-target workspace %)))
                      (workspace/clojure-targets workspace))
        own-labels (labels-by-stem workspace (concat users (namespaces/own-imports workspace project)))
        own-label (comp own-labels source/stem)
        divided (for [target users]
                  [target (group-by #(boolean (and (not (workspace/test-code? target))
                                                   (reach/only-for-tests? class-path %)))
                                    (target-needs workspace project own-label target))])
        ambient (for [{:keys [name]} (class-path/ambient class-path)] {:library name :optional? true})
        roots (concat (mapcat val (mapcat second divided)) ambient (kept-needs workspace project users))
        {:keys [graph for-tests]} (reach/explore class-path own-label roots)
        for-tests (concat for-tests (mapcat #(get (second %) true) divided) ambient)
        for-programs (remove #(reach/only-for-tests? class-path %) ambient)
        groups (import-rules/assign-labels workspace project (reach/groups class-path graph))
        labels (into {} (for [{:keys [libraries label]} groups, library libraries] [library label]))
        label-of #(or (:label %) (labels (:library %)))
        labelled (fn [needs] (distinct (for [need needs] {:label (label-of need) :ns (:ns need)})))
        entry-needs (concat roots for-tests (for [{:keys [label needs]} groups
                                                  need needs
                                                  :when (not= label (label-of need))]
                                              need))]
    (-> workspace
        (import-rules/write project (map #(plan-import label-of entry-needs %) groups))
        (update :problems into (mapcat #(replaced-namespaces workspace project %) groups))
        (assoc-in [:import-needs folder] (labelled for-programs))
        (update :import-needs into (for [[{:keys [label kind]} needs] divided]
                                     [label (labelled (concat (needs false)
                                                              ({:binary for-programs :test for-tests} kind)))]))
        (update :imported merge (update-vals (group-by label-of (filter :ns (keys graph)))
                                             (partial mapcat #(class-path/sources-of class-path (:ns %))))))))

(defn add-imports [workspace]
  (reduce add-project-imports
          (assoc workspace :import-needs {} :imported {} :former-imports #{})
          (filter :class-path (vals (:projects workspace)))))
