(ns build-files.resolver.deps-edn
  "Reads a deps.edn, and applies its aliases."
  (:require [build-files.resolver.clojure-itself :as clojure-itself]
            [build-files.resolver.session :refer [fail]]
            [clojure.edn :as edn]
            [clojure.string :as str])
  (:import (clojure.lang LineNumberingPushbackReader)
           (java.io StringReader)))

(def default-repositories
  {"central" {:url "https://repo1.maven.org/maven2/"}
   "clojars" {:url "https://repo.clojars.org/"}})

(defn qualified
  "The name `hiccup` is short for hiccup/hiccup."
  [library]
  (if (namespace library) library (symbol (str/replace (name library) #"\$.*" "") (name library))))

(defn- expect [label what valid? description value]
  (when-not (or (nil? value) (valid? value))
    (fail label ": " what " must be " description))
  value)

(defn- dependency-map
  "A Clojure map, since tools.deps expands dependencies in the order that such a map has."
  [label key dependencies]
  (when (expect label key #(and (map? %) (every? symbol? (keys %))) "a map whose keys are symbols" dependencies)
    (into {} (for [[library coordinate] dependencies
                   :let [_ (expect label (str "the coordinate of " library) map? "a map" coordinate)
                         exclusions (expect label (str "the :exclusions of " library)
                                            #(and (coll? %) (every? symbol? %)) "a vector of symbols"
                                            (:exclusions coordinate))]]
               [(qualified library)
                (cond-> coordinate exclusions (assoc :exclusions (set (map qualified exclusions))))]))))

(defn- repositories? [value]
  (and (map? value)
       (every? (fn [[id repository]] (and (string? id) (or (nil? repository) (string? (:url repository))))) value)))

(defn read-manifest [label text]
  (let [in (LineNumberingPushbackReader. (StringReader. (str/replace-first text #"^\uFEFF" "")))
        read-next #(try
                     (edn/read {:eof nil :default tagged-literal} in)
                     (catch RuntimeException e
                       (fail label ":" (.getLineNumber in) ": " (ex-message (or (ex-cause e) e)))))
        manifest (read-next)]
    (when (or (not ((some-fn nil? map?) manifest)) (read-next))
      (fail label " must hold one map"))
    (expect label :aliases map? "a map" (:aliases manifest))
    (expect label :mvn/local-repo string? "a string" (:mvn/local-repo manifest))
    (expect label :mvn/repos repositories? "a map from names to maps with a :url" (:mvn/repos manifest))
    (assoc manifest
           :label label
           :deps (dependency-map label :deps (:deps manifest))
           :paths (or (:paths manifest) ["src"])
           :aliases (merge {:test {:extra-paths ["test"]}} (:aliases manifest)))))

(defn- expand-paths
  "A keyword among paths names an alias that lists more."
  [{:keys [label aliases] :as manifest} open paths]
  (expect label "paths" #(and (sequential? %) (every? (some-fn string? keyword?) %)) "a vector of strings" paths)
  (mapcat #(cond (string? %) [%]
                 (open %) (fail label ": the paths of " % " include themselves")
                 :else (expand-paths manifest (conj open %) (aliases %)))
          paths))

(defn basis
  "The :dependencies, :overrides, :defaults and :paths of a manifest under some aliases."
  [{:keys [label] :as manifest} aliases]
  (let [chosen (filter map? (map (:aliases manifest) aliases))
        libraries (fn [& keys] (apply merge (for [key keys, alias chosen] (dependency-map label key (key alias)))))
        paths (fn [& keys]
                (when-let [lists (seq (for [key keys, alias chosen :when (key alias)] (key alias)))]
                  (mapcat #(expand-paths manifest #{} %) lists)))]
    {:dependencies (seq (merge clojure-itself/declaration
                               (or (libraries :deps :replace-deps) (:deps manifest))
                               (libraries :extra-deps)))
     :overrides (libraries :override-deps)
     :defaults (libraries :default-deps)
     :replaced-files (keys (apply merge (map :classpath-overrides chosen)))
     :paths (distinct (concat (paths :extra-paths)
                              (or (paths :paths :replace-paths) (expand-paths manifest #{} (:paths manifest)))))}))

(defn project
  "What `build-files.resolver.api` needs to know of a project."
  [label text]
  (let [manifest (read-manifest label text)
        repositories (merge default-repositories (:mvn/repos manifest))]
    {:strategy :newest
     :aliases (set (for [[alias value] (:aliases manifest) :when (map? value)] alias))
     :basis (fn [aliases _] (basis manifest aliases))
     :local-repository (:mvn/local-repo manifest)
     :repositories (for [id (distinct (concat ["central" "clojars"] (keys repositories)))
                         :when (repositories id)]
                     (assoc (select-keys (repositories id) [:url :releases :snapshots]) :id id))}))
