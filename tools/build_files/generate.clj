(ns build-files.generate
  "Runs the steps of the generator on texts in memory."
  (:require [build-files.deps :as deps]
            [build-files.headers :as headers]
            [build-files.loads :as loads]
            [build-files.new-targets :as new-targets]
            [build-files.resources :as resources]
            [build-files.stale-files :as stale-files]
            [build-files.visibility :as visibility]
            [build-files.workspace :as workspace]))

(defn generate
  "Takes the :files, :links, :read, :exists? and :folders of a workspace. Returns the :problems, and
  the :changes as maps of :path, :after, and :before unless the file is new."
  [listing]
  (let [{:keys [packages problems]} (-> (workspace/load-workspace listing)
                                        stale-files/remove-stale-files
                                        new-targets/add-targets
                                        deps/update-deps
                                        headers/add-header-libraries
                                        resources/add-resources
                                        visibility/widen-visibility
                                        loads/update-loads)]
    {:changes (for [{:keys [file original text]} (vals packages) :when (not= (or original "") text)]
                {:path file :before original :after text})
     :problems (sort-by (juxt :path :line :message) (distinct problems))}))
