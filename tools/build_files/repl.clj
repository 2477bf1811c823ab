(ns build-files.repl
  "Gives each project a clj_repl, and keeps all of its libraries in that."
  (:require [build-files.edit :as edit]
            [build-files.layout :as layout]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.projects :as projects]
            [build-files.workspace :as workspace]))

(defn- new-rule
  "With `manual`, a plain build does not compile each library a second time."
  [name]
  (str package/whole-project-comment "\n" (edit/add-string (edit/new-rule "clj_repl" name) "tags" "manual")))

(defn- update-repl [workspace {:keys [folder file] :as project}]
  (let [targets (filter #(= folder (:folder (workspace/project-of-target workspace %))) (vals (:targets workspace)))
        libraries (filter #(and (= :library (:kind %)) (not (workspace/test-code? %))) targets)
        deps (concat (remove (set (mapcat #(workspace/deps-of workspace %) libraries)) (map :label libraries))
                     (map :label (get-in workspace [:import-needs folder])))
        maintained? (some-fn (set (map :label libraries))
                             (:former-imports workspace)
                             #(projects/generated-import? workspace (get-in workspace [:targets %])))
        repls (filter #(= :repl (:kind %)) targets)]
    (if (and (empty? repls)
             (some #(workspace/editable? workspace %) libraries)
             (workspace/selected? workspace file)
             (layout/may-hold-targets? workspace folder))
      (let [workspace (layout/ensure-package workspace folder "")
            taken? #(or (get-in workspace [:targets (paths/label folder %)])
                        ((:exists? workspace) (paths/join folder %)))
            name (first (remove taken? (list* "repl" "project_repl" (map #(str "repl_" %) (iterate inc 2)))))]
        (recur (workspace/append-statements workspace folder [(new-rule name)]) project))
      (workspace/apply-outcomes
       workspace
       (for [{:keys [package] :as repl} repls
             :when (workspace/editable? workspace repl)]
         [repl (fn [text] (package/set-strings text repl "deps" (map #(paths/short-label package %) deps)
                                               #(maintained? (paths/absolute-label package %))))])))))

(defn update-repls [workspace]
  (reduce update-repl workspace (vals (:projects workspace))))
