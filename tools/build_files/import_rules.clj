(ns build-files.import-rules
  "Writes the package that has a project's imports, and brings it up to date."
  (:require [build-files.class-path :as class-path]
            [build-files.edit :as edit]
            [build-files.layout :as layout]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.projects :as projects]
            [build-files.workspace :as workspace]
            [clojure.string :as str]))

(defn- header [{:keys [folder file]}]
  (str "# The libraries of " (paths/file-name file) ", as far as the project reaches them."
       " The generator of BUILD files\n"
       "# maintains `jars`, `namespaces` and `deps`. It leaves other attributes alone, and what is marked `# keep`.\n\n"
       "package(default_visibility = [" (edit/quoted (paths/label folder "__subpackages__")) "])\n"))

(defn- jar-label [project library]
  (str "@" (:repository project) "//:" library))

(defn- library-of [project jar]
  (when (str/starts-with? jar (jar-label project ""))
    (subs jar (count (jar-label project "")))))

(defn libraries-of
  "The libraries of the lock among the `jars` of an import."
  [project target]
  (keep #(library-of project %) (package/values target "jars")))

(defn existing [workspace project]
  (filter #(and (= :import (:kind %)) (seq (libraries-of project %)))
          (get-in workspace [:packages (projects/imports-folder project) :targets])))

(defn- candidate-names
  "medley, dev_weavejester_medley, dev_weavejester_medley_2..."
  [library]
  (let [[plain full] (map #(str/replace % #"\W" "_") [(str/replace library #"^.*/" "") library])]
    (list* plain full (map #(str full "_" %) (iterate inc 2)))))

(defn assign-labels
  "Gives each group of :libraries a :label. An import that has one of them already keeps its name."
  [workspace project groups]
  (let [folder (projects/imports-folder project)
        present (into #{"all"} (map :name) (get-in workspace [:packages folder :targets]))]
    (first (reduce (fn [[labelled used] {:keys [libraries] :as group}]
                     (let [name (first (remove used (concat (for [target (existing workspace project)
                                                                  :when (some (set libraries)
                                                                              (libraries-of project target))]
                                                              (:name target))
                                                            (remove present (candidate-names (first libraries))))))]
                       [(conj labelled (assoc group :label (paths/label folder name))) (conj used name)]))
                   [[] #{}]
                   groups))))

(defn- set-jars
  "They are a class path, whose order buildifier must leave alone. The user's own jars stay in front."
  [text project target libraries]
  (if (= libraries (libraries-of project target))
    text
    (let [old (filter #(library-of project %) (package/removable target "jars"))
          new (remove (set (package/kept target "jars")) (map #(jar-label project %) libraries))
          text (reduce #(edit/append-string %1 "jars" %2) (reduce #(edit/remove-string %1 "jars" %2) text old) new)]
      (if (str/includes? text "# do not sort")
        text
        (str/replace-first text #"(jars = \[\n)([ \t]*)" "$1$2# do not sort\n$2")))))

(defn- update-rule [text project generated? target {:keys [libraries namespaces classes deps label]}]
  (let [folder (first (paths/split-label label))]
    (-> text
        (set-jars project target libraries)
        (package/set-strings target "namespaces" namespaces any?)
        (package/set-strings target "classes" classes
                             #(not (or (str/ends-with? % "*") (class-path/holder-of-class (:class-path project) %))))
        (package/set-strings target "deps" (map #(paths/short-label folder %) deps)
                             #(generated? (paths/absolute-label folder %))))))

(defn- new-rule
  "With `manual`, only the variants that a program or a test uses are built."
  [project {:keys [label] :as plan}]
  (-> (edit/new-rule "clj_import" (second (paths/split-label label)))
      (edit/add-string "tags" "manual")
      (update-rule project #{} nil plan)))

(defn- lacks
  "The problems of a kept import that the project has outgrown."
  [workspace {:keys [label] :as target} {:keys [namespaces deps]}]
  (for [[key missing] {"namespaces" (remove (set (package/values target "namespaces")) namespaces)
                       "deps" (remove (set (package/labels target "deps")) deps)}
        :when (seq missing)]
    (workspace/problem (workspace/place-of workspace target) :warning label " is kept, but its `" key "` may need "
                       (str/join ", " missing))))

(defn write
  "Makes the project's imports match the plans, which are maps of :label, :libraries, :namespaces, :classes
  and :deps."
  [workspace project plans]
  (let [folder (projects/imports-folder project)
        targets (existing workspace project)
        generated? (set (map :label targets))
        plan-of (comp (zipmap (map :label plans) plans) :label)
        gone (remove (some-fn plan-of :frozen?) targets)
        new (sort-by :label (remove (comp generated? :label) plans))
        edited (-> workspace
                   (layout/ensure-package (:folder project) "")
                   (cond-> (seq new) (layout/ensure-package folder (header project)))
                   (update :former-imports into (map :label gone))
                   (workspace/apply-outcomes
                    (concat (for [target gone] [target (constantly nil)])
                            (mapcat (fn [target]
                                      (if (:frozen? target)
                                        (lacks workspace target (plan-of target))
                                        [[target #(update-rule % project generated? target (plan-of target))]]))
                                    (filter plan-of targets)))))]
    (workspace/append-statements edited folder (map #(new-rule project %) new))))
