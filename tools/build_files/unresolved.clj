(ns build-files.unresolved
  "Says why no target meets a requirement, and what to do about it."
  (:require [build-files.class-path :as class-path]
            [build-files.namespaces :as namespaces]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.projects :as projects]
            [build-files.workspace :as workspace]
            [clojure.string :as str]))

(defn- library-name
  "The start that a library's namespaces tend to share: hiccup, or clojure.test.check."
  [ns-name]
  (re-find #"^clojure(?:\.[^.]+){1,2}|^[^.]*" ns-name))

(defn- related-import? [ns-name target]
  (and (= :import (:kind target))
       (some #(= (library-name ns-name) (library-name %)) (package/values target "namespaces"))))

(defn- may-have?
  "Whether a dependency could give the namespace, though the generator does not see it do so."
  [workspace ns-name label]
  (let [dep (get-in workspace [:targets label])]
    (case (:kind dep)
      (nil :macro :alias) true
      :import (or (related-import? ns-name dep) (not (package/known? dep "namespaces")))
      :library (not (workspace/fully-read? workspace dep))
      false)))

(defn- vouched-for?
  "Whether the user has said that all is well, with `lenient` or `# keep`."
  [workspace {:keys [attributes package]} ns-name]
  (let [{:keys [keep? kept]} (attributes "deps")]
    (or keep?
        (attributes "lenient")
        (some #(or (may-have? workspace ns-name %) (= :import (get-in workspace [:targets % :kind])))
              (map #(paths/absolute-label package %) kept)))))

(defn explain
  "The problem of a need that has no label, if it is one."
  [workspace {:keys [target ns path rivals] :as need}]
  (let [file (:path (first (namespaces/sources-named workspace path ns)))
        project (projects/project-of workspace path)
        compiled (class-path/compiled-in (:class-path project) ns)
        own? #(not (projects/generated-import? workspace (get-in workspace [:targets %])))
        import (first (filter #(and (related-import? ns %) (own? (:label %))) (vals (:targets workspace))))
        possible (if (package/known? target "deps")
                   (first (filter #(and (own? %) (not ((:former-imports workspace) %)) (may-have? workspace ns %))
                                  (workspace/deps-of workspace target)))
                   "its computed `deps`")
        report (partial workspace/problem need (if possible :warning :error))]
    (cond rivals
          (workspace/problem need :error "the namespace " ns " is in " (str/join " and in " rivals)
                             ". Add the one that you mean to the `deps` of " (:label target) ".")

          (vouched-for? workspace target ns) nil

          file (report "the namespace " ns " is in " file ", which no clj_library has in its `srcs`"
                       (when-not (workspace/selected? workspace file)
                         ", and which is not among the files to update"))

          compiled (report "the namespace " ns " is in " compiled " only as class files. Kiln needs its source.")

          :else (report "no file or target has the namespace " ns ". "
                        (cond import (str "If it is in the jars of " (:label import) ", add it to its `namespaces`.")
                              (and project (workspace/uses-bzlmod? workspace))
                              (str "If it is a library's, add that to " (:file project)
                                   ", or name the alias that has it with --aliases.")
                              :else (str "If it is in a jar, add clj_import(name = ..., jars = [...], namespaces = [\""
                                         ns "\"]) to a BUILD file."))
                        (when (and possible (not= possible (:label import)))
                          (str " If it comes from " possible ", mark that `# keep`."))))))
