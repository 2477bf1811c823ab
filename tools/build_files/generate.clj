(ns build-files.generate
  "Runs the steps of the generator on texts in memory."
  (:require [build-files.deps :as deps]
            [build-files.headers :as headers]
            [build-files.imports :as imports]
            [build-files.late-names :as late-names]
            [build-files.loads :as loads]
            [build-files.locks :as locks]
            [build-files.new-targets :as new-targets]
            [build-files.redefinitions :as redefinitions]
            [build-files.repl :as repl]
            [build-files.resources :as resources]
            [build-files.stale-files :as stale-files]
            [build-files.test-data :as test-data]
            [build-files.test-macros :as test-macros]
            [build-files.visibility :as visibility]
            [build-files.workspace :as workspace]
            [clojure.string :as str]))

(defn- ignore-outputs
  "Tells Git of Bazel's links when the first targets are written, and so only once."
  [{:keys [files read created] :as workspace}]
  (let [text (when (and (seq created) (files ".gitignore")) (read ".gitignore"))]
    (cond-> workspace
      (and text (not (re-find #"(?m)^(/|\*\*/)?bazel-" text)))
      (workspace/write ".gitignore" (str text (when-not (or (empty? text) (str/ends-with? text "\n")) "\n")
                                         "/bazel-*\n")))))

(defn generate
  "Takes the :files, :links, :read, :exists?, :resolve and :folders of a workspace. Returns the :problems, and
  the :changes as maps of :path, :after, and :before unless the file is new."
  [{:keys [files read] :as listing}]
  (let [{:keys [packages written problems]} (-> (workspace/load-workspace listing)
                                                locks/add-locks
                                                late-names/add-late-names
                                                test-macros/mark-tests
                                                stale-files/remove-stale-files
                                                new-targets/add-targets
                                                imports/add-imports
                                                deps/update-deps
                                                repl/update-repls
                                                redefinitions/update-redefinable
                                                headers/add-header-libraries
                                                resources/add-resources
                                                test-data/add-data
                                                visibility/widen-visibility
                                                loads/update-loads
                                                ignore-outputs)]
    {:changes (concat (for [{:keys [file original text required?]} (vals packages)
                            :when (or required? (not= (or original "") text))]
                        {:path file :before original :after text})
                      (for [[path text] written]
                        {:path path :before (when (files path) (read path)) :after text}))
     :problems (sort-by (juxt :path :line :message) (distinct problems))}))
