(ns build-files.resolver.clojure-itself
  "Kiln is the program's Clojure, so that library is never fetched. It still brings what Clojure 1.12 depends on."
  (:require [build-files.resolver.artifacts :as artifacts]
            [build-files.resolver.maven :as maven]
            [build-files.resolver.pom :as pom]
            [build-files.resolver.session :as session]))

(def library 'org.clojure/clojure)

(def declaration {library {:mvn/version "1.12.5"}})

(def ^:private companions
  [['org.clojure/spec.alpha "0.5.238"] ['org.clojure/core.specs.alpha "0.4.74"]])

(defn- published? [session companion version]
  (pom/published session (:repositories session) (artifacts/of-library companion version "pom")))

(defn- substitute
  "A repository such as a distribution's has other versions: the one that the project's Clojure names, or its newest."
  [session clojure-version companion]
  (or (when (published? session library clojure-version)
        (:mvn/version (get (into {} (maven/dependencies session library {:mvn/version clojure-version})) companion)))
      (artifacts/newest-within session (:repositories session) (artifacts/of-library companion nil "jar") ["(,)"])))

(defn dependencies
  "`declared` tells which libraries the project names itself, so that nobody need look for them."
  [session coordinate declared]
  (when (:spec? session)
    (vec (for [[companion wanted] companions
               :let [version (if (or (declared companion) (published? session companion wanted))
                               wanted
                               (substitute session (str (:mvn/version coordinate)) companion))
                     _ (when (not= wanted version)
                         (session/warn session "no repository has " companion " " wanted ", which comes with Clojure, so "
                                       (if version (str version " is used") "it is left out")))]
               :when version]
           [companion {:mvn/version version}]))))
