(ns build-files.stale-files
  "The step that takes the files that are gone out of targets, and removes targets that are left
  with nothing."
  (:require [build-files.edit :as edit]
            [build-files.namespaces :as namespaces]
            [build-files.package :as package]
            [build-files.paths :as paths]
            [build-files.source :as source]
            [build-files.starlark :as starlark]
            [build-files.workspace :as workspace]
            [clojure.string :as str]))

(defn- gone?
  "Whether an entry names a file that does not exist, and that no other rule seems to make."
  [workspace {:keys [package]} entry]
  (let [others (remove (comp package/rule-names :kind) (get-in workspace [:packages package :targets]))]
    (and (re-matches #"[^:@/].*\.\w+" entry)
         (not ((:exists? workspace) (paths/join package entry)))
         (not-any? (fn [other]
                     (or (and (= :macro (:kind other)) (str/starts-with? entry (:name other)))
                         (some #(some #{entry} (:values %)) (vals (:attributes other)))))
                   others)
         (not (get-in workspace [:packages package :claimed (paths/join package entry)])))))

(defn- new-place
  "The one file without a target whose namespace fits an entry that is gone: it has moved to another
  root, or between .clj and .cljc."
  [workspace owned? {:keys [package]} entry]
  (let [old (str "/" (paths/without-extension (paths/join package entry)))
        [path & others] (for [[path {:keys [ns root]}] (:sources workspace)
                              :when (and root
                                         (not (owned? path))
                                         (str/ends-with? old (str "/" (source/stem ns)))
                                         (= package (workspace/package-of workspace path)))]
                          path)]
    (when (and path (not others))
      (paths/relative package path))))

(defn- file-outcomes [workspace owned? target]
  (for [key (cond-> ["srcs" "resources"] (= :test (:kind target)) (conj "data"))
        entry (package/values target key)
        :when (and (package/known? target key) (gone? workspace target entry))
        :when (not-any? #{entry} (get-in target [:attributes key :kept]))
        :let [moved (when (= "srcs" key) (new-place workspace owned? target entry))]]
    (cond (not-any? #{entry} (package/removable target key))
          (workspace/problem (workspace/place-of workspace target) :warning "the `" key "` of "
                             (:label target) " has " entry ", which does not exist")
          moved [target #(edit/replace-string % key entry moved)]
          :else [target #(edit/remove-string % key entry)])))

(defn- emptied
  "The targets that have lost their last source, and the programs that have lost their namespace."
  [before after]
  (let [lost-srcs? (fn [label]
                     (and (seq (package/values (get-in before [:targets label]) "srcs"))
                          (empty? (workspace/files-of after (get-in after [:targets label]) "srcs"))))]
    (filter (fn [{:keys [label kind] :as target}]
              (if (= :binary kind)
                (and (empty? (workspace/files-of after target "srcs"))
                     (some lost-srcs? (cons label (package/labels target "deps")))
                     (empty? (some->> (package/main-of target) (namespaces/sources-named after ""))))
                (lost-srcs? label)))
            (workspace/editable-targets after))))

(defn- only-generated?
  "Whether a target has nothing that the generator could not have written."
  [workspace {:keys [attributes commented?] :as target}]
  (and (not commented?)
       (every? #{"name" "srcs" "deps" "main" "resources" "resource_roots" "data" "data_root" "redefinable" "tags"
                 "testonly" "visibility"}
               (keys attributes))
       (every? #{"manual"} (package/values target "tags"))
       (or (= :test (:kind target)) (not (attributes "data")))
       (= (count (package/values target "deps")) (count (package/removable target "deps")))
       (package/known? target "deps")
       (every? #(workspace/clojure-library? workspace %) (package/labels target "deps"))))

(defn- needed-labels
  "The labels that are named anywhere but in `doomed` targets and in `deps` that can be edited."
  [workspace doomed]
  (set (for [{:keys [folder statements targets]} (vals (:packages workspace))
             :let [target-at (into {} (map (juxt (comp :start :node) identity)) targets)]
             statement statements
             :let [target (target-at (:start statement))]
             :when (not (doomed (:label target)))
             :let [harmless (frequencies
                             (concat [(:name target) (package/main-of target)]
                                     (when (and (or (package/rule-names (:kind target)) (= :repl (:kind target)))
                                                (workspace/editable? workspace target))
                                       (package/removable target "deps"))))]
             [text uses] (frequencies (keep :value (starlark/descendants-of statement)))
             :when (> uses (harmless text 0))]
         (paths/absolute-label folder text))))

(defn- remove-targets [workspace emptied]
  (let [doomed (loop [doomed (set (map :label (filter #(only-generated? workspace %) emptied)))]
                 (if-let [needed (and (seq doomed) (seq (filter (needed-labels workspace doomed) doomed)))]
                   (recur (apply disj doomed needed))
                   doomed))]
    (workspace/apply-outcomes
     workspace
     (concat (for [target (workspace/maintained-targets workspace)
                   entry (package/removable target "deps")
                   :when (doomed (paths/absolute-label (:package target) entry))]
               [target #(edit/remove-string % "deps" entry)])
             (for [target emptied]
               (if (doomed (:label target))
                 [target (constantly nil)]
                 (workspace/problem (workspace/place-of workspace target) :warning (:label target)
                                    " has no sources left. Remove it if you do not need it.")))))))

(defn remove-stale-files [workspace]
  (let [owned? (set (mapcat #(workspace/files-of workspace % "srcs") (vals (:targets workspace))))
        pruned (workspace/apply-outcomes workspace (mapcat #(file-outcomes workspace owned? %)
                                                           (workspace/editable-targets workspace)))]
    (remove-targets pruned (emptied workspace pruned))))
