(ns build-files.resolver.nearest
  "Chooses versions as Leiningen and Maven do: the one nearest to the project wins, and of two as near the first.
  Unlike a plain version, a range is binding."
  (:require [build-files.resolver.artifacts :as artifacts]
            [build-files.resolver.clojure-itself :as clojure-itself]
            [build-files.resolver.coordinates :as coordinates]
            [build-files.resolver.maven :as maven]
            [build-files.resolver.session :as session :refer [fail]]
            [build-files.resolver.version :as version]
            [clojure.string :as str]))

(defn- excluded? [exclusions library]
  (let [{:keys [group artifact]} (artifacts/of-library library nil nil)]
    (some #(and (#{"*" group} (namespace %)) (#{"*" artifact} (str/replace (name %) #"\$.*" ""))) exclusions)))

(defn- range-of [{:keys [library coordinate]}]
  (let [version (str (:mvn/version coordinate))]
    (when (and (version/range? version) (not= clojure-itself/library library))
      version)))

(defn- requests-of
  "The requests that a chosen node makes. Each has a :library, a :coordinate, a :path and all :exclusions above it."
  [session {:keys [managed pinned]} {:keys [kind library path coordinate exclusions] :as node}]
  (let [declared (coordinates/dependencies session node)
        repositories (when (= :maven kind)
                       (concat (::maven/repositories coordinate)
                               (:repositories (:model (maven/description session library coordinate)))))]
    (for [[child coordinate] declared
          :when (not (excluded? exclusions child))
          :let [rule (or (get pinned child) (get managed child))]]
      {:library child
       :path (conj path library)
       :coordinate (-> coordinate
                       (update :mvn/version #(or (:mvn/version rule) %))
                       (assoc ::maven/repositories repositories))
       :exclusions (concat exclusions (:exclusions coordinate) (:exclusions (get managed child)))})))

(defn- candidate
  "The node for a request, or nil if it cannot satisfy the ranges that are known for its library."
  [session ranges {:keys [library path coordinate exclusions] :as request}]
  (let [version (if (and (seq ranges) (range-of request) (not (version/exact (range-of request))))
                  (artifacts/newest-within session (maven/repositories-for session coordinate)
                                           (artifacts/of-library library nil "jar")
                                           (sort (conj ranges (range-of request))))
                  (:mvn/version coordinate))
        node (when (or version (empty? ranges))
               (coordinates/node session path library (assoc coordinate :mvn/version version)))]
    (when (and node (every? #(version/within? % (:id node)) ranges))
      (assoc node :exclusions exclusions))))

(defn- relocated
  "The node under the name and version that its POM says it has moved to."
  [session {:keys [kind library coordinate] :as node}]
  (if (= :maven kind)
    (let [{:keys [version] :as artifact} (:artifact (maven/description session library coordinate))]
      (assoc node
             :library (artifacts/library-of artifact)
             :id version
             :coordinate (assoc coordinate :mvn/version version)))
    node))

(defn- choose
  "Adds to the chosen nodes those that the requests of one depth give. `ranges` maps a library to a set of them."
  [session ranges chosen requests]
  (let [new? (fn [chosen {:keys [library]}] (not-any? #(= library (:library %)) chosen))
        nodes (reduce (fn [nodes request]
                        (if-let [node (when (and (new? chosen request) (new? nodes request))
                                        (candidate session (ranges (:library request)) request))]
                          (conj nodes node)
                          nodes))
                      []
                      requests)]
    (doseq [node nodes]
      (session/ahead session #(coordinates/dependencies session node)))
    (reduce #(cond-> %1 (new? %1 %2) (conj %2)) chosen (map #(relocated session %) nodes))))

(defn- walk
  "The :chosen nodes, breadth first, and all :requests that were met."
  [session {:keys [pinned] :as basis} ranges]
  (loop [chosen []
         met []
         requests (for [[library coordinate] (:dependencies basis)]
                    {:library library
                     :path []
                     :coordinate (merge coordinate (select-keys (get pinned library) [:mvn/version]))
                     :exclusions (:exclusions coordinate)})]
    (if (empty? requests)
      {:chosen chosen :requests met}
      (let [more (choose session ranges chosen requests)]
        (recur more (into met requests) (mapcat #(requests-of session basis %) (subvec more (count chosen))))))))

(defn- depth-first [chosen path]
  (mapcat #(cons % (depth-first chosen (conj path (:library %)))) (filter #(= path (:path %)) chosen)))

(defn expand
  "The chosen nodes in the order of the class path. It starts again whenever a range rules out an earlier choice."
  [session basis]
  (loop [ranges {}]
    (let [{:keys [chosen requests]} (walk session basis ranges)
          versions (into {} (map (juxt :library :id)) chosen)
          broken? (fn [{:keys [library] :as request}]
                    (when-let [range (range-of request)]
                      (if (versions library)
                        (not (version/within? range (versions library)))
                        (ranges library))))
          {:keys [library] :as broken} (first (filter broken? requests))]
      (cond (nil? broken) (vec (depth-first chosen []))

            (and (versions library) (not (contains? (ranges library) (range-of broken))))
            (recur (update ranges library (fnil conj #{}) (range-of broken)))

            :else (fail "conflict over " library ": no version is in all of these ranges"
                        (str/join (for [request requests :when (and (= library (:library request)) (range-of request))]
                                    (str "\n  " (range-of request) ", through "
                                         (str/join " -> " (conj (:path request) library))))))))))
