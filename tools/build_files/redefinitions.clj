(ns build-files.redefinitions
  "Adds to `redefinable` the vars that another target redefines. Tests need none: they link nothing."
  (:require [build-files.class-path :as class-path]
            [build-files.edit :as edit]
            [build-files.namespaces :as namespaces]
            [build-files.package :as package]
            [build-files.projects :as projects]
            [build-files.source :as source]
            [build-files.vars :as vars]
            [build-files.workspace :as workspace]))

(defn- program-code
  "The sources that a binary may hold, each with its :target and a function that gives the :sources-of a namespace."
  [workspace]
  (for [target (vals (:targets workspace))
        :when (and (#{:library :binary :import} (:kind target)) (not (workspace/test-code? target)))
        :let [file (workspace/build-file workspace target)
              {:keys [class-path]} (projects/project-of workspace file)]
        source (concat (workspace/sources-of workspace target) (get-in workspace [:imported (:label target)]))
        :when (not (:alias-only? (class-path/library class-path (:library source))))]
    (assoc source
           :target target
           :sources-of #(or (source/bundled-sources %)
                            (namespaces/visible-sources workspace (if (:library source) file (:path source)) %)))))

(defn- mentioned? [sources var]
  (some #(contains? (:symbols %) (symbol (name var))) sources))

(defn- redefined-vars
  "Maps of a :var that would be linked, its :home if its source is known, and the target that redefines it, :by, unless
  a macro's user does."
  [{:keys [sources-of target redefines may-redefine] :as source}]
  (for [[by symbols] [[target redefines] [nil may-redefine]]
        given symbols
        :let [var (vars/locate sources-of source given)]
        :when var
        :let [home (sources-of (namespace var))
              definition (vars/definition home (name var))]
        ;; A macro may have defined it, but a local of a macro's template has no var.
        :when (or definition (and by (or (nil? home) (mentioned? home var))))
        :when (not (or (:open? definition) (:macro? definition) (re-matches #"\*.+\*" (name var))))]
    {:var var :home (first home) :by by}))

(defn- holders
  "The targets that must open a var. Its own is enough. Kiln's libraries are built already, so for one of their vars
  it is each target that uses it."
  [workspace code {:keys [var home by]}]
  (if home
    (for [{:keys [sources-of symbols target] :as source} code
          :when (if (source/bundled? (namespace var))
                  (some #(and (= (name var) (name %)) (= var (vars/locate sources-of source %))) symbols)
                  (= (select-keys home [:path :library]) (select-keys source [:path :library])))]
      target)
    (filter #(some #{(namespace var)} (package/values % "namespaces"))
            (workspace/targets-below workspace [(:label by)]))))

(defn- additions [workspace]
  (let [code (program-code workspace)]
    (for [[label var] (distinct (for [{:keys [var by] :as redefined} (mapcat redefined-vars code)
                                      {:keys [label]} (holders workspace code redefined)
                                      :when (not= label (:label by))]
                                  [label (str var)]))
          :let [target (get-in workspace [:targets label])]
          :when (and (workspace/editable? workspace target)
                     (package/extensible? target "redefinable")
                     (not-any? #{var} (package/values target "redefinable")))]
      [target #(edit/add-string % "redefinable" var)])))

(defn- removals
  "The build rejects a var that an import has lost, with a new version or with its last user."
  [workspace]
  (for [{:keys [label] :as target} (workspace/maintained-targets workspace)
        :when (= :import (:kind target))
        entry (package/removable target "redefinable")
        :let [var (symbol entry)
              below (mapcat #(get-in workspace [:imported (:label %)]) (workspace/targets-below workspace [label]))]
        :when (and (namespace var)
                   (not (source/bundled? (namespace var)))
                   (not (and (some #(= (namespace var) (:ns %)) below) (mentioned? below var))))]
    [target #(edit/remove-string % "redefinable" entry)]))

(defn update-redefinable [workspace]
  (workspace/apply-outcomes workspace (concat (removals workspace) (additions workspace))))
