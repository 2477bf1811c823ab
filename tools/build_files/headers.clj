(ns build-files.headers
  "Adds to `deps` the cc_library of each header of the workspace that a source includes."
  (:require [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.workspace :as workspace]))

(defn- hint
  "Nothing tells zlib.h from stdio.h, so only a new target gets the hint for such a header."
  [workspace {:keys [label]} {:keys [header] :as include}]
  (cond ((:files workspace) header)
        (workspace/problem include :warning "no cc_library has " header
                           " in its `hdrs`. Write one, and run this again.")

        (and ((:created workspace) label) (re-find #"\." header))
        (workspace/problem include :warning "unless " header
                           " is a standard header, add its cc_library to the `deps` of " label)))

(defn- outcomes [workspace libraries-by-header target]
  (let [deps (workspace/deps-of workspace target)
        includes (for [source (workspace/sources-of workspace target), header (:includes source)]
                   {:path (:path source) :header header :libraries (libraries-by-header header)})
        below (delay (set (map :label (workspace/targets-below workspace deps))))]
    (concat (for [libraries (distinct (keep :libraries includes))
                  :when (not-any? @below libraries)]
              (workspace/add-dep target (first libraries)))
            (when (every? #(workspace/clojure-library? workspace %) deps)
              (keep #(hint workspace target %) (remove :libraries includes))))))

(defn- include-paths
  "The paths by which a cc_library's header is included: from the root, and from its `includes`."
  [target header]
  (for [folder (cons "" (map #(paths/normalize (paths/join (:package target) %)) (package/values target "includes")))
        :when (and header (paths/within? folder header))]
    (paths/relative folder header)))

(defn add-header-libraries [workspace]
  (let [libraries-by-header (apply merge-with into {}
                                   (for [target (vals (:targets workspace))
                                         :when (= :cc (:kind target))
                                         header (workspace/files-of workspace target "hdrs")
                                         path (include-paths target header)]
                                     {path [(:label target)]}))]
    (workspace/apply-outcomes workspace (mapcat #(outcomes workspace libraries-by-header %)
                                                (workspace/editable-targets workspace)))))
