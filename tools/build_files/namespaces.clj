(ns build-files.namespaces
  "How the Clojure files of a workspace relate to each other, and which target gives which."
  (:require [build-files.package :as package]
            [build-files.paths :as paths]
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

(defn requirements
  "The :requires of a source that are not bundled, and the namespaces of its tags' readers."
  [workspace {:keys [path requires tags]}]
  (remove #(source/bundled? (:ns %))
          (concat requires
                  (for [tag tags
                        file (data-readers-near workspace path tag)]
                    {:ns (get-in file [:readers tag]) :path path :line 1 :optional? true}))))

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

(defn companions
  "The other files that the target of a namespace must have: its parts and its data_readers.clj."
  [{:keys [sources] :as workspace} source]
  (when (:root source)
    (-> (workspace/reachable #(loaded-files workspace source (sources %)) [(:path source)])
        (into (data-readers-of workspace source))
        (disj (:path source))
        sort)))

(defn required-files
  "The files of the namespaces that the one at `path` requires, itself or in its parts."
  [{:keys [sources] :as workspace} path]
  (for [file (cons path (companions workspace (sources path)))
        requirement (requirements workspace (sources file))
        required (sources-named workspace path (:ns requirement))
        :when (not= path (:path required))]
    (:path required)))

(defn offers
  "The namespaces that a target gives to its dependents, as maps of :stem, :label and :path."
  [workspace {:keys [label kind] :as target}]
  (cond (= :import kind)
        (for [ns-name (package/values target "namespaces")]
          {:stem (source/stem ns-name) :label label :path (workspace/build-file workspace target)})

        (workspace/library? target)
        (for [{:keys [ns path]} (workspace/sources-of workspace target) :when ns]
          {:stem (source/stem ns) :label label :path path})))

(defn- named-as-test? [{:keys [ns]}]
  (some? (re-find #"[-_.]tests?$|(^|\.)test[-_][^.]*$" ns)))

(defn test?
  "Whether a namespace has tests. One that is named so may make them with a macro of its own."
  [{:keys [ns tests? requires]}]
  (or tests? (and (str/ends-with? ns "-test") (some #(= "clojure.test" (:ns %)) requires))))

(defn program?
  "Whether a namespace has a -main that is more than a way to run its tests."
  [source]
  (and (:main? source) (not (and (test? source) (named-as-test? source)))))
