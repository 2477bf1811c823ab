(ns build-files.resolver.coordinates
  "What an expansion asks of a coordinate, whichever of the three kinds it is. A node is a map of a :library, its
  canonical :coordinate, the :id that tells its versions apart, and the :path of libraries that led to it."
  (:require [build-files.resolver.clojure-itself :as clojure-itself]
            [build-files.resolver.folders :as folders]
            [build-files.resolver.git :as git]
            [build-files.resolver.maven :as maven]
            [build-files.resolver.session :as session :refer [fail]]
            [build-files.resolver.urls :as urls]
            [build-files.resolver.version :as version]
            [clojure.string :as str])
  (:import (clojure.lang ExceptionInfo)))

(defn- kind-of [library coordinate]
  (let [kinds (distinct (keep {:mvn/version :maven, :local/root :local,
                               :git/url :git, :git/sha :git, :git/tag :git, :sha :git}
                              (keys coordinate)))]
    (when (not= 1 (count kinds))
      (fail library " needs exactly one of :mvn/version, :git/sha and :local/root"))
    (first kinds)))

(defn- trail [{:keys [library path]}]
  (str/join " -> " (conj path library)))

(defn- explaining
  "Calls `f`, and adds to its error how the project came to need a library."
  [node f]
  (try
    (f)
    (catch ExceptionInfo e
      (fail (ex-message e) (when (seq (:path node)) (str "\n  needed through " (trail node)))))))

(defn node [session path library coordinate]
  (let [node {:library library :path path}]
    (explaining
     node
     #(merge node
             (case (if (= clojure-itself/library library) :clojure (kind-of library coordinate))
               :clojure {:kind :clojure :coordinate coordinate :id :kiln}
               :maven (let [coordinate (maven/canonical session library coordinate)]
                        {:kind :maven :coordinate coordinate :id (:mvn/version coordinate)})
               :git (let [coordinate (git/canonical session library coordinate)]
                      {:kind :git :coordinate coordinate :id (:git/sha coordinate)})
               :local (let [place (folders/move (::folders/declared-in coordinate {:base (:project session) :path "."})
                                                (:local/root coordinate))]
                        {:kind :local :coordinate coordinate :place place :id (folders/file-of place)}))))))

(defn- place-of [session {:keys [place coordinate]}]
  (or place
      (folders/move {:base (git/checkout session (:git/url coordinate) (:git/sha coordinate))
                     :path "."
                     :git (select-keys coordinate [:git/url :git/sha :git/tag])}
                    (:deps/root coordinate "."))))

(defn- contents [session {:keys [library coordinate] :as node}]
  (folders/contents session library (place-of session node) (:deps/manifest coordinate)))

(defn dependencies
  "Pairs of a library and a coordinate."
  [session {:keys [kind library coordinate] :as node}]
  (explaining node #(case kind
                      :clojure (clojure-itself/dependencies session coordinate (:declared session))
                      :maven (maven/dependencies session library coordinate)
                      (:dependencies (contents session node)))))

(defn summary [{:keys [kind coordinate place id]}]
  (case kind
    :maven id
    :git (str "commit " (subs id 0 12) " of " (:git/url coordinate))
    :local (folders/label place)))

(defn conflict [a b reason]
  (fail "conflict over " (:library a) ": " reason
        (str/join (for [node [b a]] (str "\n  " (summary node) ", through " (trail node))))
        "\n  Name the one that you want among the project's own dependencies"))

(defn newer?
  "Whether a node has a later version than another of its library."
  [session a b]
  (case (when (= (:kind a) (:kind b)) (:kind a))
    :maven (pos? (version/order (:id a) (:id b)))
    :git (cond (git/descends? session (:coordinate a) (:coordinate b)) true
               (git/descends? session (:coordinate b) (:coordinate a)) false
               :else (conflict a b "neither commit comes after the other"))
    (conflict a b "these cannot be compared")))

(defn entry
  "What the lock says of where a node's files come from."
  [session {:keys [kind library coordinate] :as node}]
  (explaining node
              #(if (= :maven kind)
                 (session/once session [:entry library coordinate] (fn [] (maven/entry session library coordinate)))
                 (let [{:keys [git path]} (place-of session node)]
                   (merge (if git
                            {:kind :git
                             :url (urls/without-credentials (:git/url git))
                             :commit (:git/sha git)
                             :tag (:git/tag git)}
                            {:kind :local :root path})
                          (dissoc (contents session node) :dependencies))))))
