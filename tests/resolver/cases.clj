(ns resolver.cases
  "Sets cases up, and gives the resolver's answers in the form that oracle/answer.clj gives its own.

  A case has a :name, and a :deps-edn or the settings of a :leiningen project. It may have files for the :repository
  and for the :project. Its alias :chosen, if it has one, applies."
  (:require [build-files.resolver.version :as version]
            [clojure.string :as str]
            [resolver.graphs :as graphs]
            [resolver.scenarios :as scenarios]
            [resolver.support :as support])
  (:import (java.io File)))

(def committed-graphs
  "How many graphs of each kind expected.edn has."
  60)

(defn generated [graphs]
  (concat (scenarios/cases)
          (map graphs/deps-edn-case (range 1 (inc graphs)))
          (map graphs/leiningen-case (range 1 (inc graphs)))))

(defn publish
  "The cases' own files have no checksums, which would double their number."
  [cases]
  (support/publish "repository" support/clojure-files scenarios/leaves)
  (support/write "repository" (apply merge (map :repository cases))))

(defn write-projects
  "Writes each case's project below a folder. `urls` take the places of Central and Clojars."
  [folder cases [central clojars]]
  (doseq [{:keys [name deps-edn leiningen project]} cases]
    (support/write (str folder "/" name)
                   (merge project
                          (if deps-edn
                            {"deps.edn" (assoc deps-edn :mvn/repos {"central" {:url central}
                                                                    "clojars" (when clojars {:url clojars})})}
                            {"project.clj" (apply list 'defproject 'case "1"
                                                  :repositories [["central" central] ["clojars" central]]
                                                  (mapcat identity leiningen))})))))

(defn- summary [{:keys [name version commit ^File file folders]}]
  (str/join " " (concat [name]
                        (some-> version vector)
                        (when (some-> version version/snapshot?) [(hash (slurp file))])
                        (when (and commit (= "my/git" name)) [commit])
                        (map #(.getName ^File %) folders))))

(defn- relocated? [{:keys [name version path]}]
  (let [folder (str (re-find #"[^$]*" name) "/" (some-> version version/base) "/")]
    (and path (not (str/starts-with? (str/replace path "." "/") (str/replace folder "." "/"))))))

(defn answer
  "The project's paths and a line for each library, in the order of the class path. Leiningen's order is not compared."
  [folder home {:keys [name deps-edn]}]
  (let [{:keys [error paths libraries]}
        (support/resolve-project (str folder "/" name)
                                 :env (support/environment home)
                                 :aliases []
                                 :spec? (some? deps-edn)
                                 :program-aliases (if (get-in deps-edn [:aliases :chosen]) [:chosen] []))
        lines (map summary (filter (some-fn :file :folders) libraries))]
    (cond error (with-meta [:error] {:message error})
          deps-edn (with-meta (into paths lines) {:relocated? (some relocated? libraries)})
          :else (vec (sort lines)))))

(def version-pairs
  (partition 2 1 (graphs/version-texts 3000)))

(defn version-answer []
  (str/join (for [[a b] version-pairs] (nth "<=>" (inc (Long/signum (version/order a b)))))))
