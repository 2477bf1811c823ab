(ns build-files.resolver.lock
  "The text of deps.lock.json. docs/dependencies.md describes the format. In memory, a lock and its libraries have
  keywords as keys."
  (:require [build-files.resolver.files :as files]
            [build-files.resolver.fingerprint :refer [fingerprint]]
            [build-files.resolver.repository :as repository]
            [build-files.resolver.session :refer [fail]]
            [clojure.string :as str]
            [kiln.json :as json])
  (:import (clojure.lang ExceptionInfo)
           (java.io EOFException)))

(def file-name "deps.lock.json")

(def ^:private format-version 1)

(defn- matching [pattern]
  #(and (string? %) (re-matches pattern %)))

(defn- strings? [value]
  (and (vector? value) (every? string? value)))

(defn- string-map? [value]
  (and (map? value) (every? string? (vals value))))

;; Each field has a key in memory, a name in the file, and a test of its value. This is their order in the file.
(def ^:private lock-fields
  [[:version "version" #{format-version}]
   [:inputs "inputs" string-map?]
   [:aliases "aliases" strings?]
   [:program-aliases "program_aliases" strings?]
   [:spec? "spec" boolean?]
   [:repositories "repositories" string-map?]
   [:floating "floating" string-map?]
   [:libraries "libraries" #(and (vector? %) (every? map? %))]])

(def ^:private library-fields
  [[:name "name" (matching #"[^/]+/.+")]
   [:kind "kind" #{"maven" "git" "local"}]
   [:version "version" string?]
   [:path "path" #(and (string? %) (str/includes? % "/") (repository/safe-path? %))]
   [:urls "urls" strings?]
   [:url "url" string?]
   [:commit "commit" (matching #"[0-9a-f]{40}")]
   [:tag "tag" string?]
   [:root "root" string?]
   [:paths "paths" strings?]
   [:jar "jar" string?]
   [:sha256 "sha256" (matching #"[0-9a-f]{64}")]
   [:dependencies "dependencies" strings?]
   [:alias-only? "alias_only" boolean?]])

(defn- to-object [fields values]
  (apply array-map (mapcat (fn [[key name]] (when (some? (key values)) [name (key values)])) fields)))

(defn text [lock]
  (-> (to-object lock-fields (-> lock
                                 (assoc :version format-version)
                                 (update :libraries (partial mapv #(to-object library-fields %)))))
      (json/write-str :indent true :escape-slash false)
      (str "\n")))

(defn- damaged [& words]
  (fail file-name " is damaged: " (str/join words) ". Restore it, or delete it to resolve the dependencies afresh"))

(defn- from-object [fields owner required object]
  (into {} (for [[key name valid?] fields
                 :when (or (contains? object name) (required key))]
             (if (valid? (object name))
               [key (object name)]
               (damaged "the \"" name "\" of " owner " is missing or malformed")))))

(defn- required-fields [{:strs [kind path urls jar sha256]}]
  (set (concat [:name :kind :dependencies :alias-only?]
               (case kind "maven" [:version], "git" [:url :commit], [:root])
               (cond (not= "maven" kind) (if jar [:sha256] [:paths])
                     (or path urls sha256) [:path :urls :sha256]))))

(defn- parse-library [object]
  (-> (from-object library-fields (object "name" "a library") (required-fields object) object)
      (update :kind keyword)))

(defn parse
  "Reads and checks a lock. If `replacing?`, a damaged one gives nil. One from a newer Kiln is always an error."
  [text replacing?]
  (let [object (try
                 (json/read-str text)
                 (catch ExceptionInfo e
                   (if (re-find #"(?m)^<<<<<<<" text) "it has the marks of a merge conflict" (ex-message e)))
                 (catch EOFException _ "it ends too early"))
        version (when (map? object) (object "version"))]
    (when (and (integer? version) (> version format-version))
      (fail file-name " has the format " version ", which a newer Kiln wrote. This one reads up to " format-version
            ": upgrade Kiln, or delete the lock"))
    (try
      (when-not (map? object)
        (damaged (if (string? object) object "it is not a JSON object")))
      (let [lock (-> (from-object lock-fields "the lock" any? object) (update :libraries #(mapv parse-library %)))
            names (frequencies (map :name (:libraries lock)))]
        (doseq [{:keys [name dependencies]} (:libraries lock)
                needed (cons name dependencies)
                :when (not= 1 (names needed))]
          (damaged "it must have exactly one library " needed))
        lock)
      (catch ExceptionInfo e
        (when-not replacing? (throw e))))))

(defn staleness
  "Why a lock does not fit the project in a folder and the choices made for it, or nil if it does."
  [lock folder manifest choices]
  (let [changed? (fn [path expected digest]
                   (let [file (files/locate folder path)]
                     (not (and (.isFile file) (= expected (digest file))))))]
    (or (when-not (contains? (:inputs lock) manifest)
          (str "it was not made from " manifest))
        (first (for [[path expected] (sort (:inputs lock))
                     :when (changed? path expected #(fingerprint path (slurp %)))]
                 (str path " has changed")))
        (first (for [{:keys [kind jar sha256]} (:libraries lock)
                     :when (and (= :local kind) jar (changed? jar sha256 files/sha256))]
                 (str jar " has changed")))
        (when (not= choices (select-keys lock (keys choices)))
          "it was made with other aliases or options"))))
