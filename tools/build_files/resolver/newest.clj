(ns build-files.resolver.newest
  "Chooses versions as tools.deps does. It walks the graph breadth first. The project's own choice of a version wins,
  and otherwise the newest. What only a displaced version needed is dropped.

  The result can depend on the order of the walk, so each step here has to be the one that tools.deps takes.

  The state has:
    :selected    library -> the id of its chosen version
    :nodes       [library id] -> the node
    :paths       [library id] -> the set of paths by which it was reached
    :top         the libraries that the project names
    :exclusions  path -> the libraries that are excluded below it
    :withheld    [library id] -> the dependencies that every path to it so far excludes
    :queue       pairs of a node, and a test for which of its dependencies to visit"
  (:require [build-files.resolver.coordinates :as coordinates]
            [build-files.resolver.session :as session :refer [fail]]
            [clojure.set :as set]
            [clojure.string :as str])
  (:import (clojure.lang PersistentQueue)))

(def ^:private most-rounds
  "How often one path may pass through one library. Cycles whose members displace each other never settle."
  16)

(defn- selected-key [state library]
  [library (get-in state [:selected library])])

(defn- selected-paths [state library]
  (get-in state [:paths (selected-key state library)]))

(defn- prefixes [path]
  (take-while seq (iterate pop path)))

(defn- excluded? [{:keys [exclusions]} path library]
  (let [unclassified (symbol (namespace library) (str/replace (name library) #"\$.*" ""))]
    (some #(contains? (exclusions %) unclassified) (prefixes path))))

(defn- rooted?
  "Whether the end of a path can still be reached from the project through selected versions."
  [state path]
  (loop [[path & others] [path], seen #{}]
    (cond (nil? path) false
          (empty? path) true
          (seen path) (recur others seen)
          :else (let [ways (selected-paths state (peek path))]
                  (recur (cond->> others (contains? ways (pop path)) (concat ways)) (conj seen path))))))

(defn- drop-orphans
  "Deselects the libraries that were only reached through the selected version of one."
  [state displaced]
  (let [dead (set (map #(conj % displaced) (selected-paths state displaced)))
        orphan? (fn [library] (every? #(some dead (prefixes %)) (selected-paths state library)))]
    (update state :selected #(apply dissoc % (filter orphan? (keys %))))))

(defn- note [state {:keys [library id path] :as node}]
  (-> state
      (assoc-in [:nodes [library id]] node)
      (update-in [:paths [library id]] (fnil conj #{}) path)))

(defn- select [state session {:keys [library id path coordinate] :as node}]
  (when (> (count (filter #{library} path)) most-rounds)
    (fail "conflict over " library ": it is in a cycle of libraries that keep displacing one another's versions. "
          "Name the version that you want among the project's own dependencies"))
  (session/ahead session #(coordinates/dependencies session node))
  (let [exclusions (:exclusions coordinate)]
    (cond-> (-> (note state node)
                (assoc-in [:selected library] id)
                (update :queue conj [node (complement (set exclusions))]))
      exclusions (-> (assoc-in [:exclusions (conj path library)] exclusions)
                     (assoc-in [:withheld [library id]] exclusions)))))

(defn- revisit
  "Another path to the selected version lets in what it does not exclude too."
  [state {:keys [library id path coordinate] :as node}]
  (let [exclusions (set (:exclusions coordinate))
        withheld (get-in state [:withheld [library id]] #{})]
    (cond-> (-> (note state node)
                (assoc-in [:withheld [library id]] (set/intersection withheld exclusions))
                (update :queue conj [node (set/difference withheld exclusions)]))
      (seq exclusions) (assoc-in [:exclusions (conj path library)] exclusions))))

(defn- visit [session {:keys [overrides defaults pinned]} path state [library declared]]
  (if (and (seq path) (or (excluded? state path library) (contains? (:top state) library) (not (rooted? state path))))
    state
    (let [coordinate (or (get overrides library) declared (get defaults library))
          node (coordinates/node session path library
                                 (if-let [pin (get pinned library)]
                                   (assoc pin :exclusions (:exclusions coordinate))
                                   coordinate))
          current (get-in state [:nodes (selected-key state library)])]
      (cond (empty? path) (-> state (update :top conj library) (select session node))
            (nil? current) (select state session node)
            (= (:id node) (:id current)) (revisit state node)
            (coordinates/newer? session node current) (-> (note state node)
                                                          (drop-orphans library)
                                                          (select session node))
            :else state))))

(defn expand
  "The chosen nodes in the order of the class path: by their least depth, and then by the names on their path."
  [session basis]
  (loop [state (reduce (partial visit session basis [])
                       {:queue PersistentQueue/EMPTY :top #{} :exclusions {}}
                       (:dependencies basis))]
    (if-let [[{:keys [library path] :as node} wanted?] (peek (:queue state))]
      (recur (reduce (partial visit session basis (conj path library))
                     (update state :queue pop)
                     (filter (comp wanted? first) (coordinates/dependencies session node))))
      (->> (keys (:selected state))
           (sort-by (fn [library] (first (sort (map #(conj % library) (selected-paths state library))))))
           (mapv #(get-in state [:nodes (selected-key state %)]))))))
