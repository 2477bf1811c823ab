(ns build-files.resolver.clojure-itself
  "Kiln is the program's Clojure, so that library is never fetched. It still brings what Clojure 1.12 depends on."
  (:require [build-files.resolver.artifacts :as artifacts]
            [build-files.resolver.files :as files]
            [build-files.resolver.maven :as maven]
            [build-files.resolver.pom :as pom]
            [build-files.resolver.session :as session]
            [build-files.resolver.transport :as transport]
            [build-files.resolver.urls :as urls]
            [build-files.resolver.version :as version])
  (:import (clojure.lang ExceptionInfo)))

(def library 'org.clojure/clojure)

(def declaration {library {:mvn/version "1.12.5"}})

(def ^:private companions
  [['org.clojure/spec.alpha "0.5.238"] ['org.clojure/core.specs.alpha "0.4.74"]])

(defn- published? [session companion version]
  (pom/published session (:repositories session) (artifacts/of-library companion version "pom")))

(defn- attempt
  "The result of `f`, or the exception if the repositories cannot be reached."
  [f]
  (try
    (f)
    (catch ExceptionInfo e
      (if (transport/unavailable? e) e (throw e)))))

(defn- newest-in-folders
  "A repository in a folder often has no metadata, but it can be listed."
  [{:keys [project repositories] :as session} companion]
  (version/newest (for [folder (keep (comp urls/folder-path :url) repositories)
                        version (sort (.list (files/locate project (str folder "/org/clojure/" (name companion)))))
                        :when (and (not (version/snapshot? version)) (published? session companion version))]
                    version)))

(defn- substitute
  "The version that the project's own Clojure depends on, or else the newest there is, or nil."
  [session clojure-version companion]
  (->> [#(when (and clojure-version (published? session library clojure-version))
           (get-in (into {} (maven/dependencies session library {:mvn/version clojure-version}))
                   [companion :mvn/version]))
        #(artifacts/newest-within session (:repositories session) (artifacts/of-library companion nil "jar") ["(,)"])
        #(newest-in-folders session companion)]
       (some #(let [version (attempt %)] (when (string? version) version)))))

(defn- available-version
  "A distribution's repository, or a local one that an older Clojure filled, has another version than Clojure 1.12's."
  [session clojure-version companion wanted]
  (let [key (str companion " " wanted)
        found (when-not (get (:locked-floating session) key)
                (attempt #(published? session companion wanted)))]
    (if (map? found)
      wanted
      (let [version (session/floating session key #(substitute session clojure-version companion))]
        (when (and found (not version))
          (throw found))
        (session/warn session key ", which comes with Clojure, is not to be had, so "
                      (if version (str version " is used") "it is left out"))
        version))))

(defn dependencies
  "`declared` has the libraries that the project names itself, so that nobody need look for them."
  [session {:keys [mvn/version exclusions]} declared]
  (when (:spec? session)
    (vec (for [[companion wanted] companions
               :let [chosen (if (or (declared companion) (contains? exclusions companion))
                              wanted
                              (available-version session version companion wanted))]
               :when chosen]
           [companion {:mvn/version chosen}]))))
