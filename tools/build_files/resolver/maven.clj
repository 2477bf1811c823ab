(ns build-files.resolver.maven
  "A library from a Maven repository: its dependencies and its jar."
  (:require [build-files.resolver.artifacts :as artifacts]
            [build-files.resolver.files :as files]
            [build-files.resolver.pom :as pom]
            [build-files.resolver.repository :as repository]
            [build-files.resolver.session :as session :refer [fail]]
            [build-files.resolver.urls :as urls]))

(def ^:private jar-types
  "The types of dependency that are jars, each with its classifier."
  {"jar" nil, "maven-plugin" nil, "ejb" nil, "test-jar" "tests", "ejb-client" "client", "java-source" "sources",
   "javadoc" "javadoc"})

(defn declaration
  "A library and its coordinate as deps.edn has them, for a dependency as a POM has it."
  [{:keys [version type classifier exclusions] :as dependency}]
  [(artifacts/library-of (assoc dependency :classifier (or classifier (jar-types type))))
   (cond-> {:mvn/version version}
     (not (contains? jar-types type)) (assoc :extension type)
     exclusions (assoc :exclusions (set (map #(symbol (:group %) (str (:artifact %))) exclusions))))])

(defn runtime-dependencies [model]
  (for [{:keys [group artifact scope] :as dependency} (:dependencies model)
        :when (#{"compile" "runtime"} scope)]
    (if (and group artifact)
      dependency
      (fail (:label (first (:lineage model))) " has a dependency without a groupId or an artifactId"))))

(defn repositories-for
  "Leiningen also looks in the repositories of the POMs that led to a library."
  [session coordinate]
  (pom/with-repositories session (:repositories session) (::repositories coordinate)))

(defn- artifact-of [library coordinate]
  (artifacts/of-library library (:mvn/version coordinate) (:extension coordinate "jar")))

(defn canonical [session library coordinate]
  (when-not (and (string? (:mvn/version coordinate)) (seq (:mvn/version coordinate)))
    (fail library " has no version: its :mvn/version must be a string"))
  (when (:classifier coordinate)
    (fail library " has a :classifier. Write it in the name, as " library "$" (:classifier coordinate)))
  (assoc coordinate :mvn/version
         (artifacts/concrete-version session (repositories-for session coordinate) (artifact-of library coordinate))))

(defn description
  "The :artifact after any relocation, and its :model unless it has no POM."
  [session library coordinate]
  (let [repositories (repositories-for session coordinate)]
    (session/once
     session [:description (artifact-of library coordinate) repositories]
     (fn []
       (loop [artifact (artifact-of library coordinate), seen #{}]
         (let [model (some->> (pom/published session repositories artifact) (pom/effective session repositories))
               moved (merge artifact (some-> model pom/relocation))]
           (cond (= moved artifact) {:artifact artifact :model model}
                 (seen moved) (fail "the relocations of " library " form a cycle")
                 :else (recur moved (conj seen artifact)))))))))

(defn dependencies
  "Pairs of a library and a coordinate. Maven takes none from a POM that is missing or incomplete."
  [session library coordinate]
  (let [{:keys [artifact model]} (description session library coordinate)
        incomplete (first (remove (every-pred :group :artifact :version) (:dependencies model)))]
    (if (and model (not incomplete))
      (mapv declaration (remove #(Boolean/parseBoolean (:optional %)) (runtime-dependencies model)))
      (session/warn session (artifacts/label artifact) " is taken to have no dependencies, since "
                    (if model
                      (str "its POM has incomplete coordinates for " (:group incomplete) "/" (:artifact incomplete))
                      "it has no POM")))))

(defn- jar
  "A relocated library may have left its jar behind, and then tools.deps takes that."
  [session repositories library coordinate]
  (let [paths (map #(artifacts/path session repositories %)
                   (distinct [(artifact-of library coordinate) (:artifact (description session library coordinate))]))
        fetch (fn [path]
                (if-let [sha256 (when-not (repository/changeable? path) (get (:locked-checksums session) path))]
                  (repository/locked-artifact session repositories path sha256)
                  (repository/artifact session repositories path)))
        known (first (filter (set (keys (:locked-checksums session))) paths))]
    (or (some (fn [path] (some->> (fetch path) (vector path))) (if known [known] paths))
        (repository/not-found session repositories (last paths)))))

(defn entry
  "What the lock says of a library."
  [session library coordinate]
  (merge {:kind :maven :version (:mvn/version coordinate)}
         (if (= "jar" (:extension coordinate "jar"))
           (let [repositories (repositories-for session coordinate)
                 [path file] (jar session repositories library coordinate)]
             (when (repository/installed? session path)
               (session/warn session library " was installed in the local Maven repository. The lock can only name "
                             "the project's repositories, so publish it there, or use :local/root"))
             {:path path
              :urls (into []
                          (comp (map :url) (filter urls/supported?) (map #(urls/join % path)) (distinct))
                          (repository/candidates repositories path))
              :sha256 (files/sha256 file)})
           (let [{:keys [artifact model]} (description session library coordinate)]
             (when-not model
               (fail "no repository has " (artifacts/label artifact)))))))

(defn locked-jar
  "The file for an entry of the lock. The project's repositories bring their ids and credentials."
  [session {:keys [path urls sha256]}]
  (let [known (into {} (for [repository (reverse (:repositories session))]
                         [(urls/join (:url repository) path) repository]))
        suffix (count (urls/join "" path))]
    (repository/locked-artifact session
                                (for [url urls]
                                  (or (known url) {:id "from a POM" :url (subs url 0 (- (count url) suffix))}))
                                path
                                sha256)))
