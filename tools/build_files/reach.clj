(ns build-files.reach
  "Works out which namespaces of which libraries a project reaches.

  A need is a map of a :library, and of its :ns unless the need is for classes or resources. One that code can do
  without is :optional?, and one that only a name in its data suggests is also :late?. A :class is one
  that a string names, so that the transpiler may not come to it. A library's need that a target of the workspace meets
  has that :label in place of a library."
  (:require [build-files.class-path :as class-path]
            [build-files.late-names :as late-names]
            [build-files.source :as source]
            [build-files.workspace :as workspace]))

(defn- namespace-need [class-path ns-name]
  (some-> (first (class-path/sources-of class-path ns-name)) (select-keys [:library :ns])))

(defn- required [class-path ns-name]
  (for [source (class-path/sources-of class-path ns-name)
        {:keys [ns optional?]} (:requires source)
        :when (not (or optional? (source/bundled? ns)))]
    ns))

(defn- loadable?
  "Libraries name their adapters for others that may be absent. Such a namespace would only throw."
  [class-path ns-name]
  (every? #(some->> (class-path/sources-of class-path %) (not-any? :error))
          (workspace/reachable #(required class-path %) [ns-name])))

(defn- resource-needs [class-path {:keys [resources strings library]}]
  (for [name (concat resources (filter #(re-find #"^(?!META-INF/MANIFEST).+/" %) strings))
        :let [holders (class-path/holders class-path name)]
        :when (and (seq holders) (not-any? #{library} holders))]
    {:library (first holders) :optional? true}))

(defn needs-of
  "What one source needs of the class path. `elsewhere?` tells the namespaces that something else gives it."
  [class-path elsewhere? {:keys [requires late tags classes strings] :as source}]
  (let [readers (filter (comp tags :tag) (:readers class-path))
        need (fn [ns-name details]
               (when-not (elsewhere? ns-name)
                 (some-> (namespace-need class-path ns-name) (merge details))))]
    (remove nil? (concat (map #(need (:ns %) (select-keys % [:optional?])) requires)
                         (map #(need (:ns %) nil) readers)
                         (map #(select-keys % [:library]) readers)
                         (for [name late :when (loadable? class-path name)]
                           (need name {:optional? true :late? true}))
                         (for [name classes]
                           (when-let [library (class-path/holder-of-class class-path name)]
                             (cond-> {:library library :optional? true}
                               (and (strings name) (:java? (class-path/library class-path library)))
                               (assoc :class name))))
                         (resource-needs class-path source)))))

(defn only-for-tests?
  "Whether the program itself must not find an optional library, because only an alias brings it."
  [class-path {:keys [library optional?]}]
  (and optional? (:alias-only? (class-path/library class-path library))))

(defn- namespace-needs [class-path label-of ns-name]
  (let [sources-of #(class-path/sources-of class-path %)]
    (mapcat (fn [source]
              (concat (needs-of class-path label-of
                                (cond-> source (late-names/loader? sources-of source) (assoc :late (:names source))))
                      (for [{:keys [ns optional?]} (:requires source)
                            :when (and (not optional?) (label-of ns))]
                        {:label (label-of ns) :ns ns})
                      [(select-keys source [:library])]))
            (sources-of ns-name))))

(defn node
  "What a need is for."
  [need]
  (select-keys need [:library :ns]))

(defn explore
  "Follows needs through the class path. `label-of` gives the target of the workspace that has a namespace, if any.
  Returns the :graph, from each node that is reached to its needs, and the needs that were left :for-tests."
  [class-path label-of needs]
  (let [divide (memoize
                (fn [{:keys [library ns]}]
                  (group-by #(if (and (only-for-tests? class-path %)
                                      (not (:alias-only? (class-path/library class-path library))))
                               :for-tests
                               :needs)
                            (if ns
                              (namespace-needs class-path label-of ns)
                              (for [companion (class-path/companions class-path library)] {:library companion})))))
        nodes (workspace/reachable #(map node (filter :library (mapcat val (divide %)))) (map node needs))]
    {:graph (into {} (map (juxt identity (comp :needs divide))) nodes)
     :for-tests (mapcat (comp :for-tests divide) nodes)}))

(defn- inseparable
  "Pairs of libraries that one import must hold: those with the same namespace, where only the order of `jars` can
  choose, and one whose data_readers.clj names a function of the other."
  [class-path graph]
  (let [reached? (set (map :library (keys graph)))]
    (for [{:keys [library ns]} (filter :ns (keys graph))
          other (concat (filter reached? (mapcat #(class-path/holders class-path (str (source/stem ns) %))
                                                 [".clj" ".cljc"]))
                        (map :library (rest (class-path/sources-of class-path ns)))
                        (map :library (filter #(= ns (:ns %)) (:readers class-path))))]
      [library other])))

(defn groups
  "The libraries of a graph as the imports that hold them. Targets cannot form a cycle, so libraries that need one
  another share one. Each is a map of its :libraries, in order, and the :needs that they have."
  [class-path graph]
  (let [pairs (inseparable class-path graph)
        edges (reduce (fn [edges [from to]] (update edges from conj to))
                      {}
                      (concat pairs
                              (map reverse pairs)
                              (for [[{:keys [library]} needs] graph, need needs]
                                [library (:library need library)])))
        below (memoize #(workspace/reachable edges [%]))
        in-order (partial sort-by #(:position (class-path/library class-path %)))
        needs (group-by (comp :library key) graph)]
    (for [libraries (distinct (for [library (in-order (distinct (concat (keys needs) (keys edges))))]
                                (in-order (filter #((below %) library) (below library)))))]
      {:libraries libraries :needs (mapcat val (mapcat needs libraries))})))
