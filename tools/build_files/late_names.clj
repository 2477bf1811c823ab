(ns build-files.late-names
  "Finds the namespaces that code may load at run time by a name that it holds as data."
  (:require [build-files.forms :as forms]
            [build-files.namespaces :as namespaces]
            [build-files.projects :as projects]
            [build-files.source :as source]
            [clojure.string :as str]))

(defn loader?
  "Whether a source loads names that it computes, or requires a namespace that does. The names in any other source are
  only data, such as the namespaces of keywords. `sources-of` gives the facts of a namespace's files."
  [sources-of source]
  (some :loads-by-name? (cons source (mapcat (comp sources-of :ns) (:requires source)))))

(defn- names-in-settings
  "Systems are often put together from an EDN file that names their parts."
  [{:keys [files read] :as workspace} {:keys [path strings]}]
  (for [name strings
        :when (and (str/ends-with? name ".edn") (not= "deps.edn" name))
        file files
        :when (and (str/ends-with? (str "/" file) (str "/" name))
                   (projects/in-project? workspace (projects/project-of workspace path) file))
        named (source/names-in (forms/subforms #{} (:forms (forms/read-forms (read file)))))]
    named))

(defn add-late-names
  "The step that gives each source its :late names."
  [workspace]
  (update workspace :sources into
          (for [[path source] (:sources workspace)
                :when (loader? #(namespaces/visible-sources workspace path %) source)]
            [path (assoc source :late (into (sorted-set) (concat (:names source)
                                                                 (names-in-settings workspace source))))])))
