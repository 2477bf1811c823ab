(ns build-files.resolver.leiningen
  "Reads a project.clj as data, and applies its profiles. Nothing in it is evaluated."
  (:require [build-files.resolver.clojure-itself :as clojure-itself]
            [build-files.resolver.deps-edn :as deps-edn]
            [build-files.resolver.maven :as maven]
            [build-files.resolver.session :refer [fail]]
            [clojure.string :as str])
  (:import (clojure.lang LineNumberingPushbackReader)
           (java.io StringReader)
           (java.util.regex Pattern)))

(defn- needs-evaluation [what]
  (fail "project.clj computes " what ", and Kiln does not evaluate it. Write the value out, or add a deps.edn"))

(defn- unquoted? [form]
  (and (seq? form) ('#{clojure.core/unquote clojure.core/unquote-splicing} (first form))))

(defn- read-settings [text]
  ;; #= asks for evaluation as ~ does, and only matters in the same places.
  (let [in (LineNumberingPushbackReader.
            (StringReader. (-> text (str/replace-first #"^\uFEFF" "") (str/replace #"#=(?=[(\s])" "~"))))
        forms (try
                (binding [*read-eval* false, *suppress-read* true]
                  (doall (take-while #(not= ::end %) (repeatedly #(read {:eof ::end} in)))))
                (catch RuntimeException e
                  (fail "project.clj:" (.getLineNumber in) ": " (ex-message (or (ex-cause e) e)))))
        definitions (filter #(and (seq? %) (= 'defproject (first %))) (tree-seq seq? seq forms))
        settings (drop 3 (first definitions))]
    (cond (empty? definitions) (fail "project.clj has no defproject")
          (or (next definitions) (some unquoted? (take-nth 2 settings))) (needs-evaluation "its settings")
          (odd? (count settings)) (fail "project.clj: a key of defproject has no value")
          :else (apply hash-map settings))))

(defn- setting [settings key]
  (let [value (get settings key)]
    (when (some unquoted? (tree-seq coll? seq value))
      (needs-evaluation (str "its " key)))
    value))

(defn- profile-maps
  "A profile is a map, or a vector of maps and of other profiles' names."
  [settings open profile]
  (cond (or (unquoted? profile) (unquoted? (:profiles settings))) (needs-evaluation "a profile")
        (open profile) (fail "project.clj: the profile " profile " includes itself")
        (keyword? profile) (profile-maps settings (conj open profile) (get-in settings [:profiles profile]))
        (vector? profile) (mapcat #(profile-maps settings open %) profile)
        (map? profile) [profile]))

(defn- layers
  "The settings and then their profiles. :provided always counts, since Leiningen compiles with it."
  [settings profiles]
  (cons settings (mapcat #(profile-maps settings #{} %) (cons :provided profiles))))

(defn- merged
  "The entries that layers of settings have for a key, in their order, after any ^:replace and ^:displace."
  [layers key]
  (reduce (fn [earlier value]
            (cond (not (coll? value)) (fail "project.clj: " key " must be a vector")
                  (or (:replace (meta value)) (:displace (meta earlier))) value
                  (and (:displace (meta value)) (seq earlier)) earlier
                  :else (concat earlier value)))
          nil
          (keep #(setting % key) layers)))

(defn- parse-entry
  "The parts of [name version & options], where the version may be missing, or of a bare name."
  [entry]
  (let [[name & more] (if (sequential? entry) entry [entry])
        [version options] (if (keyword? (first more)) [nil more] [(first more) (rest more)])]
    (when-not (and (or (symbol? name) (string? name)) (even? (count options)))
      (fail "project.clj: " (pr-str entry) " is not a dependency"))
    (let [library (deps-edn/qualified (symbol name))]
      (assoc (apply hash-map options)
             :group (namespace library) :artifact (clojure.core/name library) :version version))))

(defn- declarations
  "Pairs of a library and a coordinate. A later entry for a library takes the place of an earlier one."
  [entries exclusions]
  (let [pairs (for [entry (map parse-entry entries)]
                (-> (assoc entry
                           :type (:extension entry "jar")
                           :exclusions (seq (map parse-entry (concat (:exclusions entry) exclusions))))
                    maven/declaration
                    (assoc-in [1 :scope] (:scope entry))))
        latest (into {} pairs)]
    (map #(find latest %) (distinct (map first pairs)))))

(defn- basis
  "As for a deps.edn. Only the tests have the scope \"test\" and the test paths."
  [settings profiles testing?]
  (let [layers (layers settings profiles)
        managed (into {} (declarations (merged layers :managed-dependencies) nil))
        declared (for [[library coordinate] (declarations (merged layers :dependencies) (merged layers :exclusions))
                       :when (or testing? (not= "test" (:scope coordinate)))]
                   [library (-> coordinate
                                (update :mvn/version #(or % (:mvn/version (managed library))))
                                (update :exclusions #(into (set %) (:exclusions (managed library)))))])
        paths (fn [key default] (merged (cons (update settings key #(or % default)) (rest layers)) key))]
    (when (and (:parent-project settings) (or (empty? declared) (not-every? (comp :mvn/version second) declared)))
      (fail "project.clj takes dependencies from its :parent-project, which needs a plugin. "
            "Write them out, or add a deps.edn"))
    {:dependencies (concat declared (when-not (some #(= clojure-itself/library (first %)) declared)
                                      clojure-itself/declaration))
     :managed managed
     :paths (distinct (concat (when testing? (paths :test-paths ["test"]))
                              (paths :source-paths ["src"])
                              (when testing? ["dev-resources"])
                              (paths :resource-paths ["resources"])))}))

(defn- credential
  "A string, or :env or :env/name for a variable of the environment, or a vector of these to try."
  [env key value]
  (cond (string? value) value
        (= :env value) (env (str "LEIN_" (str/upper-case (name key))))
        (and (keyword? value) (= "env" (namespace value))) (env (str/upper-case (name value)))
        (vector? value) (some #(credential env key %) value)))

(defn- named-options
  "Pairs of a name and a map. Later entries of a name add to the first. One that is a keyword is only for deploying."
  [key entries]
  (when-not (every? #(and (sequential? %) ((some-fn string? map? keyword?) (second %))) entries)
    (fail "project.clj: each of the " key " must be a name and a URL"))
  (let [pairs (for [[id options] entries :when (not (keyword? options))]
                [(if (ident? id) (name id) id) (if (string? options) {:url options} options)])]
    (for [id (distinct (map first pairs))]
      [id (apply merge (map second (filter #(= id (first %)) pairs)))])))

(defn- repository [env [id options]]
  (let [policy (fn [key]
                 (let [value (get options key)]
                   (merge (select-keys options [:checksum :update])
                          (if (map? value) value {:enabled (not (false? value))}))))
        [user password] (map #(credential env % (get options %)) [:username :password])]
    (when-not (string? (:url options))
      (fail "project.clj: the repository " id " has no :url"))
    {:id (str id)
     :url (:url options)
     :releases (policy :releases)
     :snapshots (policy :snapshots)
     :credentials (when user (str user ":" password))}))

(defn- mirrors [env layers repositories]
  (for [[pattern options :as entry] (named-options :mirrors (merged layers :mirrors))
        {:keys [id url]} repositories
        :when (some #(if (instance? Pattern pattern) (re-matches pattern %) (= pattern %)) [id url])]
    (assoc (repository env entry) :id (:name options id) :of id)))

(defn project
  "What `build-files.resolver.api` needs to know of a project. `profiles` are all that will be used."
  [text env profiles]
  (let [settings (read-settings text)
        layers (layers settings profiles)
        defaults {:repositories (assoc-in deps-edn/default-repositories ["central" :snapshots] false)}
        repositories (map #(repository env %)
                          (named-options :repositories (merged (cons defaults layers) :repositories)))]
    {:strategy :nearest
     :aliases (into #{:test} (when (map? (:profiles settings)) (keys (:profiles settings))))
     :basis #(basis settings %1 %2)
     :local-repository (some-> (setting settings :local-repo) str)
     :repositories repositories
     :mirrors (mirrors env layers repositories)}))
