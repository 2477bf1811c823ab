(ns build-files.resolver.folders
  "A library in a folder or a jar on disk, which is the project's neighbour or part of a git checkout.

  A place is a map of a :base folder and a :path from there. The base is the project, or else a checkout, and then the
  place has the :git coordinate too."
  (:require [build-files.resolver.deps-edn :as deps-edn]
            [build-files.resolver.files :as files]
            [build-files.resolver.fingerprint :refer [fingerprint]]
            [build-files.resolver.maven :as maven]
            [build-files.resolver.pom :as pom]
            [build-files.resolver.session :as session :refer [fail]])
  (:import (java.io File)
           (java.util.zip ZipEntry ZipException ZipFile)))

(defn file-of ^File [{:keys [base path]}]
  (files/locate base path))

(defn label [{:keys [git path]}]
  (str path (when git (str " in " (:git/url git)))))

(defn- beside [{:keys [base] :as place} path]
  (update place :path #(files/portable base % path)))

(defn- reachable? [{:keys [base git] :as place}]
  (or (not git) (files/inside? base (file-of place))))

(defn move
  "The place that a path names, seen from a folder."
  [place path]
  (when-not (string? path)
    (fail (pr-str path) " is not a path"))
  (let [moved (beside place path)]
    (when-not (reachable? moved)
      (fail "the path " path " leads out of the repository " (:git/url (:git place))))
    moved))

(defn read-input
  "The bytes of a manifest. The lock is stale once one outside a checkout changes."
  ^bytes [session {:keys [git path] :as place}]
  (let [content (files/read-bytes (file-of place))]
    (when-not git
      (swap! (:inputs session) assoc path (fingerprint path (String. content "UTF-8"))))
    content))

(defn- pom-at [session place]
  (assoc (pom/parse (label place) (read-input session place))
         :relative (fn [path]
                     (let [target (beside (beside place "..") path)
                           target (cond-> target (.isDirectory (file-of target)) (beside "pom.xml"))]
                       (when (and (reachable? target) (.isFile (file-of target)))
                         (pom-at session target))))))

(defn- pom-in-jar [place]
  (try
    (with-open [jar (ZipFile. (file-of place))]
      (when-let [entry (first (filter #(re-matches #"META-INF/.*pom\.xml" (.getName ^ZipEntry %))
                                      (enumeration-seq (.entries jar))))]
        (pom/parse (str "the POM in " (label place)) (.readAllBytes (.getInputStream jar entry)))))
    (catch ZipException e
      (fail (label place) " is not a jar: " (ex-message e)))))

(defn- from-pom
  "tools.deps takes the optional dependencies of such a POM too."
  [session pom]
  (let [model (pom/effective session (:repositories session) pom)]
    {:dependencies (mapv maven/declaration (maven/runtime-dependencies model))
     :paths (pom/source-paths model)}))

(defn- from-deps-edn [session library place]
  (let [manifest (deps-edn/read-manifest (label place) (if (.isFile (file-of place))
                                                         (String. (read-input session place) "UTF-8")
                                                         ""))]
    (when (:deps/prep-lib manifest)
      (session/warn session library " has a :deps/prep-lib step, which needs a JVM and is not run"))
    (deps-edn/basis manifest [])))

(defn contents
  "The :dependencies of the library at a place, with its source :paths or its :jar, as seen from the place's base."
  [session library place manifest]
  (session/once
   session [:contents library place manifest]
   (fn []
     (let [has? #(.isFile (file-of (move place %)))
           kind (cond (not (.exists (file-of place))) (fail "there is no " (label place) " for " library)
                      (.isFile (file-of place)) :jar
                      manifest manifest
                      (has? "deps.edn") :deps
                      (has? "pom.xml") :pom
                      :else (fail library " has no deps.edn or pom.xml in " (label place)
                                  ". With :deps/manifest :deps it is read as src/ without dependencies"))
           {:keys [dependencies paths]}
           (case kind
             :jar (some->> (pom-in-jar place) (from-pom session))
             :deps (from-deps-edn session library (move place "deps.edn"))
             :pom (from-pom session (pom-at session (move place "pom.xml")))
             (fail "the :deps/manifest of " library " must be :deps or :pom"))]
       (assoc (if (= :jar kind)
                {:jar (:path place) :sha256 (files/sha256 (file-of place))}
                {:paths (vec (distinct (map #(:path (move place %)) paths)))})
              :dependencies (for [[library coordinate] dependencies]
                              [library (some-> coordinate (assoc ::declared-in place))]))))))
