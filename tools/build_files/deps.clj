(ns build-files.deps
  "The step that gives each target the `deps` that its sources need, and removes those that they
  cannot need."
  (:require [build-files.edit :as edit]
            [build-files.namespaces :as namespaces]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.source :as source]
            [build-files.stale-deps :as stale-deps]
            [build-files.unresolved :as unresolved]
            [build-files.workspace :as workspace]
            [clojure.string :as str]))

(defn- calls-back
  "A function that gives what a program or a test needs because a library below it loads one of its own dependents at
  run time, which that library's `deps` cannot say."
  [workspace]
  (let [requirements (memoize #(namespaces/requirement-files workspace %))
        below (memoize (fn [path] (workspace/reachable #(map :file (requirements %)) [path])))
        closes-cycle? (fn [{:keys [optional? path file]}] (and optional? ((below file) path)))]
    (fn [paths]
      (let [certain (workspace/reachable #(map :file (remove closes-cycle? (requirements %))) paths)]
        (for [path (sort (workspace/reachable #(map :file (requirements %)) paths))
              {:keys [file late?] :as requirement} (requirements path)
              :when (and (not late?) (not (certain file)) (closes-cycle? requirement))]
          requirement)))))

(defn- needs
  "What a target's sources and its `main` require from other targets. What a lock gives has its :label already."
  [{:keys [calls-back] :as workspace} target]
  (let [sources (workspace/sources-of workspace target)
        imported (for [need (get-in workspace [:import-needs (:label target)])]
                   (merge (workspace/place-of workspace target) need))
        met? (set (map source/stem (keep :ns (concat sources imported))))
        main (when-let [ns-name (package/main-of target)]
               [(assoc (workspace/place-of workspace target) :ns ns-name)])
        starts (concat sources (mapcat #(namespaces/sources-named workspace (:path %) (:ns %)) main))]
    (->> (concat (mapcat #(namespaces/requirements workspace %) sources)
                 main
                 (when (not= :library (:kind target)) (calls-back (map :path starts))))
         (remove #(met? (source/stem (:ns %))))
         (concat imported))))

(defn- resolve-need
  "Gives a need the :label of the target that meets it, or else the :rivals that could."
  [offers-by-stem direct? {:keys [ns path] :as need}]
  (let [offers (filter #(or (not (:locked? %)) (direct? (:label %))) (offers-by-stem (source/stem ns)))
        best (or (seq (filter (comp direct? :label) offers)) (paths/nearest path :path offers))]
    (if (or (direct? (:label (first best))) (= 1 (count (distinct (map :path best)))))
      (assoc need :label (:label (first best)))
      (assoc need :rivals (seq (map :label best))))))

(defn- route
  "A shortest list of labels that leads from one label to another in a graph, or nil."
  [graph from to]
  (loop [routes [[from]], seen #{from}]
    (when (seq routes)
      (or (first (filter #(= to (peek %)) routes))
          (let [longer (into (sorted-map) (for [route routes
                                                label (remove seen (graph (peek route)))]
                                            [label (conj route label)]))]
            (recur (vals longer) (into seen (keys longer))))))))

(defn- cycle-problem [{:keys [ns] :as need} labels]
  (workspace/problem need :error "requiring " ns " makes a cycle: " (str/join " -> " labels)
                     ". Move what they share to a namespace and a target of its own."))

(defn- additions
  "The edits that add the labels of needs to `graph`, and the problems of those that close a cycle.
  A need that is optional often exists to avoid one, so it comes last and yields."
  [graph needs]
  (second
   (reduce (fn [[graph outcomes :as unchanged] {:keys [target label optional?] :as need}]
             (let [from (:label target)
                   way-back (delay (route graph label from))]
               (cond (contains? (graph from) label) unchanged
                     (not @way-back) [(update graph from conj label)
                                      (conj outcomes (workspace/add-dep target label))]
                     optional? unchanged
                     :else [graph (conj outcomes (cycle-problem need (cons from @way-back)))])))
           [graph []]
           (sort-by (juxt (comp boolean :optional?) (comp boolean :late?)) needs))))

(defn- compiled-twice
  "The problems of namespaces that are both in a target's `srcs` and below it."
  [workspace offers-by-stem {:keys [label] :as target}]
  (let [below (delay (workspace/targets-below workspace (workspace/deps-of workspace target)))]
    (for [{:keys [ns] :as source} (filter :ns (workspace/sources-of workspace target))
          other (map :label (offers-by-stem (source/stem ns)))
          :when (and (not= label other) (some #(= other (:label %)) @below))]
      (workspace/problem source :error "the namespace " ns " is in " label " and in its dependency "
                         other ". Take it out of the `srcs` of the first."))))

(defn- decide
  "The resolved :needs of a target, and the :stale entries of its `deps`."
  [workspace offers-by-stem target]
  (let [direct? (set (workspace/deps-of workspace target))
        needs (for [need (needs workspace target)]
                (assoc (if (:label need) need (resolve-need offers-by-stem direct? need)) :target target))]
    {:target target :needs needs :stale (stale-deps/stale-entries workspace target needs)}))

(defn update-deps [{:keys [targets] :as workspace}]
  ;; A macro that only seems to be a library, such as a linter's, yields to a real one.
  (let [offers-by-stem (->> (sort-by #(= :macro (:kind %)) (vals targets))
                            (mapcat #(namespaces/offers workspace %))
                            (group-by :stem))
        decisions (map (partial decide (assoc workspace :calls-back (calls-back workspace)) offers-by-stem)
                       (workspace/editable-targets workspace))
        graph (reduce (fn [graph {:keys [target stale]}]
                        (apply update graph (:label target) disj
                               (map #(paths/absolute-label (:package target) %) stale)))
                      (update-vals targets #(set (workspace/deps-of workspace %)))
                      decisions)
        [met unmet] ((juxt filter remove) :label (mapcat :needs decisions))
        sources (mapcat #(workspace/sources-of workspace (:target %)) decisions)
        updated (workspace/apply-outcomes
                 workspace
                 (concat (keep workspace/read-error sources)
                         (keep #(unresolved/explain workspace %) (remove :optional? unmet))
                         (additions graph met)
                         (for [{:keys [target stale]} decisions, entry stale]
                           [target #(edit/remove-string % "deps" entry)])))]
    (update updated :problems into
            (mapcat #(compiled-twice updated offers-by-stem %) (workspace/editable-targets updated)))))
