(ns build-files.visibility
  "Makes each library visible to the packages whose Clojure targets depend on it."
  (:require [build-files.edit :as edit]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.workspace :as workspace]))

(def ^:private private "//visibility:private")

(defn- may-admit?
  "Whether an entry of `visibility` admits a package. A package group is taken to."
  [folder entry]
  (let [[scope name] (paths/split-label entry)]
    (case name
      "__pkg__" (= scope folder)
      "__subpackages__" (paths/within? scope folder)
      nil false
      (not= private entry))))

(defn- outcomes [workspace {:keys [package label] :as dep} folders]
  (let [own (get-in dep [:attributes "visibility"])
        {:keys [values known?]} (or own
                                    (get-in workspace [:packages package :default-visibility])
                                    {:known? true})
        entries (map #(paths/absolute-label package %) values)
        missing (for [folder (sort folders)
                      :when (and known? (not-any? #(may-admit? folder %) entries))]
                  (paths/label folder "__pkg__"))
        ;; The attribute replaces the package's default, so it has to repeat that.
        inherited (when-not own (remove #{private} values))
        closed? (and own (or (:keep? own) (some #{private} entries)))]
    (cond (empty? missing) nil

          (and (workspace/editable? workspace dep) (not closed?))
          [[dep #(edit/add-strings % "visibility" (concat inherited missing))]]

          :else
          (for [entry missing]
            (workspace/problem (workspace/place-of workspace dep) :error label
                               " is needed in another package. Add \"" entry "\" to its `visibility`.")))))

(defn widen-visibility [{:keys [targets] :as workspace}]
  (let [users (apply merge-with into (sorted-map)
                     (for [{:keys [package] :as target} (workspace/maintained-targets workspace)
                           dep (keep targets (package/labels target "deps"))
                           :when (and (#{:library :import :cc} (:kind dep)) (not= package (:package dep)))]
                       {(:label dep) #{package}}))]
    (workspace/apply-outcomes workspace
                              (mapcat (fn [[label folders]] (outcomes workspace (targets label) folders))
                                      users))))
