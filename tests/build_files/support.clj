(ns build-files.support
  "Runs the generator on a workspace in memory: a map from paths to texts."
  (:require [build-files.generate :as generate]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [clojure.string :as str]
            [clojure.test :refer [is]]))

(defn lines [& texts]
  (str (str/join "\n" texts) "\n"))

(def load-all
  "load(\"@kiln//rules:defs.bzl\", \"clj_binary\", \"clj_import\", \"clj_library\", \"clj_test\")")

(defn- resolver
  "Stands in for the resolver. `projects` has its answer for each folder, where a library has :files by their names."
  [files projects]
  (fn [folder]
    (let [{:keys [libraries] :as project} (projects folder)
          lock-text (pr-str (map :name libraries))]
      (when-not project
        (throw (ex-info "no repository has it" {})))
      (assoc project
             :lock-text lock-text
             :lock-current? (= lock-text (files (paths/join folder "deps.lock.json")))
             :libraries (for [{:keys [files] :as library} libraries]
                          (assoc library :entries (set (keys files)) :read files))))))

(def ^:dynamic *projects* {})

(defn- run-once [files folders]
  (let [{:keys [changes problems]}
        (generate/generate {:files (into (sorted-set) (keys files))
                            :read files
                            :exists? (fn [path] (some #(paths/within? path %) (keys files)))
                            :resolve (resolver files *projects*)
                            :folders folders})]
    {:files (into files (map (juxt :path :after)) changes)
     :changed (mapv :path changes)
     :problems (mapv #(str (:path %) ":" (:line %) ": " (name (:severity %)) ": " (:message %)) problems)}))

(defn generate
  "Returns the new :files, the paths :changed and the :problems. Checks that a second run is idle."
  [files & folders]
  (let [folders (or folders [""])
        result (run-once files folders)]
    (is (= (:files result) (:files (run-once (:files result) folders))) "a second run changes nothing")
    result))

(defn targets
  "The targets of a BUILD file in a result, as a map from each name to its rule and its strings."
  [result file]
  (into {} (for [{:keys [name function attributes]}
                 (:targets (package/describe {:folder (paths/parent file) :text (get-in result [:files file] "")}))]
             [name (into {:rule function}
                         (for [[key {:keys [values]}] (dissoc attributes "name")] [(keyword key) values]))])))
