(ns build-files.workspace
  "The value that each step of the generator takes and returns, and the questions that they share.

  :files, :links  the paths of the files, and of the links to folders, which are not followed
  :read, :exists? functions of a path
  :resolve        a function of a project's folder, as build-files.libraries has it
  :folders        those that the user asked to update
  :sources        the facts of each Clojure file, by path
  :projects       by folder
  :packages       by folder
  :targets        those of all packages, by label
  :created        the labels of the targets that this run has added
  :written        the new texts of files other than BUILD files, by path
  :problems       maps of :severity, :path, :line and :message"
  (:require [build-files.edit :as edit]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.projects :as projects]
            [build-files.source :as source]
            [build-files.starlark :as starlark]
            [clojure.string :as str]))

(defn package-of
  "The folder of the package that holds a path, or nil."
  [workspace path]
  (first (filter (:packages workspace) (paths/folders-above path))))

(defn files-in [{:keys [files]} folder]
  (if (= "" folder) files (take-while #(paths/within? folder %) (subseq files > (str folder "/")))))

(defn- describe [{:keys [file text] :as package}]
  (try
    (package/describe package)
    (catch clojure.lang.ExceptionInfo e
      (throw (starlark/located e file text)))))

(defn- index-targets [workspace]
  (assoc workspace :targets (into (sorted-map)
                                  (comp (mapcat :targets) (map (juxt :label identity)))
                                  (vals (:packages workspace)))))

(defn add-packages
  "Adds packages, as maps of :folder, :file and :text. Each takes its files from the one above it."
  [workspace packages]
  (let [workspace (update workspace :packages into (map (juxt :folder identity)) packages)
        files (group-by #(package-of workspace %) (:files workspace))
        links (group-by #(package-of workspace %) (:links workspace))]
    (index-targets
     (update workspace :packages into
             (for [{:keys [folder] :as package} packages]
               [folder (describe (assoc package
                                        :files (mapv #(paths/relative folder %) (files folder))
                                        :hides-files? (contains? links folder)))])))))

(defn- build-files
  "Where a folder has both, Bazel reads BUILD.bazel."
  [files]
  (filter #(case (paths/file-name %)
             "BUILD.bazel" true
             "BUILD" (not (files (str % ".bazel")))
             false)
          files))

(defn load-workspace
  "Reads the BUILD files and the sources. Throws an ex-info if a BUILD file cannot be parsed."
  [{:keys [files read] :as workspace}]
  (let [workspace (add-packages (assoc workspace :packages (sorted-map) :problems [] :created #{})
                                (for [file (build-files files) :let [text (read file)]]
                                  {:folder (paths/parent file) :file file :text text :original text}))
        sources (into (sorted-map) (for [path files :when (re-find #"\.cljc?$" path)]
                                     [path (source/facts path (read path))]))
        exclude? (paths/glob-matcher (mapcat :excludes (vals (:packages workspace))))]
    (assoc workspace
           :written (sorted-map)
           :projects (projects/find-projects workspace)
           :sources sources
           :sources-by-stem (group-by (comp source/stem :ns) (filter :root (vals sources)))
           :data-readers (filterv :readers (vals sources))
           :excluded? #(some exclude? (cons % (butlast (paths/folders-above %)))))))

(defn uses-bzlmod?
  "Bazel 7 makes an empty MODULE.bazel beside a WORKSPACE file."
  [{:keys [files read]}]
  (and (files "MODULE.bazel")
       (or (not-any? files ["WORKSPACE" "WORKSPACE.bazel"]) (str/includes? (read "MODULE.bazel") "kiln"))))

(defn text-of
  "The text that a file other than a BUILD file is to have."
  [workspace path]
  (or (get-in workspace [:written path]) ((:read workspace) path)))

(defn write [workspace path text]
  (assoc-in workspace [:written path] text))

(defn build-file [workspace target]
  (get-in workspace [:packages (:package target) :file]))

(defn selected?
  "Whether a file is in the folders to update, and not excluded."
  [{:keys [folders excluded?]} path]
  (and (some #(paths/within? % path) folders) (not (excluded? path))))

(defn files-of
  "The paths that an attribute names, through filegroups. Nil stands for files that are not known."
  ([workspace target key] (files-of workspace target key #{}))
  ([workspace target key seen]
   (concat (mapcat (fn [label]
                     (let [{:keys [kind] :as named} (get-in workspace [:targets label])]
                       (cond (nil? named) [(some->> (paths/split-label label) (apply paths/join))]
                             (and (= :filegroup kind) (not (seen label)))
                             (files-of workspace named "srcs" (conj seen label))
                             :else [nil])))
                   (package/labels target key))
           (when (or (not (package/known? target key)) (get-in target [:attributes key :partial?]))
             [nil]))))

(defn sources-of [workspace target]
  (keep (:sources workspace) (remove nil? (files-of workspace target "srcs"))))

(defn project-of-target [workspace target]
  (projects/project-of workspace (or (:path (first (sources-of workspace target))) (build-file workspace target))))

(defn test-code? [{:keys [kind attributes]}]
  (or (= :test kind) (contains? attributes "testonly")))

(defn fully-read?
  "Whether all of a target's sources are known, and could be read."
  [workspace target]
  (every? #(and % (nil? (:error %)))
          (map (:sources workspace) (files-of workspace target "srcs"))))

(defn editable? [workspace target]
  (let [file (build-file workspace target)
        srcs (remove nil? (files-of workspace target "srcs"))]
    (and (not (:frozen? target))
         (not ((:excluded? workspace) file))
         (or (not= :repl (:kind target)) (:whole-project? target))
         (or ((:created workspace) (:label target))
             (projects/generated-import? workspace target)
             (some #(selected? workspace %) (cons file srcs))))))

(defn clojure-targets [workspace]
  (filter (comp package/rule-names :kind) (vals (:targets workspace))))

(defn editable-targets [workspace]
  (filter #(editable? workspace %) (clojure-targets workspace)))

(defn maintained-targets
  "The targets whose `deps` the generator writes."
  [workspace]
  (concat (editable-targets workspace)
          (filter #(and (or (= :repl (:kind %)) (projects/generated-import? workspace %)) (editable? workspace %))
                  (vals (:targets workspace)))))

(defn library?
  "Whether others can depend on a target for its `srcs`. A macro is judged by its name."
  [{:keys [kind function]}]
  (or (= :library kind) (and (= :macro kind) (not (re-find #"test|bin|repl" function)))))

(defn clojure-library?
  "Whether a label names a clj_library or a clj_import."
  [workspace label]
  (contains? #{:library :import} (get-in workspace [:targets label :kind])))

(defn actual
  "The label that a label stands for, through aliases."
  [workspace label]
  (loop [label label, seen #{}]
    (let [target (get-in workspace [:targets label])
          [aliased & others] (when (= :alias (:kind target)) (package/labels target "actual"))]
      (if (and aliased (not others) (not (seen label)))
        (recur aliased (conj seen label))
        label))))

(defn deps-of [workspace target]
  (map #(actual workspace %) (package/labels target "deps")))

(defn reachable
  "The set of the `starts` and of all that `successors` leads to from them."
  [successors starts]
  (loop [seen #{}, pending (vec starts)]
    (cond (empty? pending) seen
          (contains? seen (peek pending)) (recur seen (pop pending))
          :else (recur (conj seen (peek pending)) (into (pop pending) (successors (peek pending)))))))

(defn targets-below
  "The known targets among these labels and their dependencies."
  [{:keys [targets] :as workspace} labels]
  (keep targets (sort (reachable #(deps-of workspace (targets %)) labels))))

(defn set-texts
  "Gives packages new texts, from a map by folder."
  [workspace texts]
  (index-targets (reduce-kv (fn [workspace folder text]
                              (update-in workspace [:packages folder] #(describe (assoc % :text text))))
                            workspace
                            texts)))

(defn append-statements [workspace folder statements]
  (cond-> workspace
    (seq statements) (set-texts {folder (reduce edit/append-statement
                                                (get-in workspace [:packages folder :text])
                                                statements)})))

(defn- edit-text
  "Works from the end, so that the offsets of the other targets stay true."
  [text edits]
  (reduce (fn [text [{:keys [start end] :as node} edits]]
            (edit/replace-statement text node (reduce (fn [call [_ change]] (some-> call change))
                                                      (subs text start end)
                                                      edits)))
          text
          (sort-by (comp - :start key) (group-by (comp :node first) edits))))

(defn edit-targets
  "Applies edits: each a target, and a function from the text of its call to a new text or nil."
  [workspace edits]
  (set-texts workspace
             (into {} (for [[folder edits] (group-by (comp :package first) edits)]
                        [folder (edit-text (get-in workspace [:packages folder :text]) edits)]))))

(defn add-dep
  "The edit that adds an absolute label to a target's `deps`."
  [target label]
  [target #(edit/add-string % "deps" (paths/short-label (:package target) label))])

(defn place-of
  "The :path and the :line of a target's first line."
  [workspace target]
  (let [{:keys [file text]} (get-in workspace [:packages (:package target)])]
    {:path file :line (starlark/line-number text (:start (:node target)))}))

(defn problem
  "A problem at the :path and the :line of `place`, or else at that file's start."
  [{:keys [path line]} severity & words]
  {:severity severity :path path :line (or line 1) :message (apply str words)})

(defn read-error
  "The problem of a source that could not be read."
  [{:keys [path error]}]
  (when error
    (problem {:path path :line (:line error)} :error (:message error))))

(defn apply-outcomes
  "Carries out what a step has decided: a vector is an edit for `edit-targets`, and a map a problem."
  [workspace outcomes]
  (-> workspace
      (update :problems into (filter map? outcomes))
      (edit-targets (filter vector? outcomes))))
