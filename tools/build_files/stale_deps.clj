(ns build-files.stale-deps
  "Finds the entries of `deps` that nothing in a target can be using. Any doubt keeps an entry."
  (:require [build-files.namespaces :as namespaces]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.projects :as projects]
            [build-files.source :as source]
            [build-files.workspace :as workspace]
            [clojure.string :as str]))

(defn- dangling?
  "Whether a label certainly names nothing."
  [{:keys [targets packages exists?]} label]
  (when-let [[folder name] (paths/split-label label)]
    (and (not (targets label))
         (if-let [package (packages folder)]
           (not (or (:opaque? package) (exists? (paths/join folder name))))
           (not (exists? folder))))))

(defn- unused?
  "Whether a library that no source requires has no other use: it is not named, does not only
  gather others, and has no tags, classes, data or resources that `program` could want."
  [workspace mentioned? program {:keys [attributes] :as dep}]
  (let [offers (namespaces/offers workspace dep)
        looks-up? #(or (:computes-resource? %) (seq (:resources %)))]
    (and (seq offers)
         (not-any? (comp mentioned? :stem) offers)
         (not-any? (some-fn :readers :supplies?) (workspace/sources-of workspace dep))
         (not (attributes "data"))
         (not (and (attributes "resources") (some looks-up? program)))
         (not-any? :computes-require? program))))

(defn- from-lock?
  "Whether a label names an import that the generator maintains for the target's project, and so knows all uses of."
  [workspace target label]
  (let [dep (get-in workspace [:targets label])]
    (or ((:former-imports workspace) label)
        (and (projects/generated-import? workspace dep)
             (= (:package dep) (some-> (workspace/project-of-target workspace target) projects/imports-folder))))))

(defn stale-entries
  "Takes the target's `needs`, of which those that are met have a :label."
  [{:keys [targets] :as workspace} target needs]
  (let [sources (workspace/sources-of workspace target)
        needed? (set (keep :label needs))
        all-met? (every? #(or (:label %) (:class? %)) needs)
        mentioned? (into (set (mapcat :mentions sources))
                         (map #(source/stem (first (str/split % #"/"))))
                         (package/values target "redefinable"))
        program (lazy-cat sources (mapcat #(workspace/sources-of workspace %)
                                          (workspace/targets-below workspace needed?)))
        stale? (fn [label]
                 (let [dep (targets label)]
                   (case (if (from-lock? workspace target label) :from-lock (:kind dep))
                     :from-lock true
                     :library (and (workspace/fully-read? workspace dep)
                                   (unused? workspace mentioned? program dep))
                     :import (and all-met?
                                  (package/known? dep "namespaces")
                                  (unused? workspace mentioned? program dep))
                     (:binary :test) true
                     nil (and all-met?
                              (not-any? (comp seq :includes) sources)
                              (dangling? workspace label))
                     false)))]
    (when (and (workspace/fully-read? workspace target)
               (or (some :ns sources) (package/main-of target)))
      (filter #(let [label (paths/absolute-label (:package target) %)]
                 (and (not (needed? label)) (stale? label)))
              (package/removable target "deps")))))
