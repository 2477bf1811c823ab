(ns build-files.resolver.pom
  "Builds what Maven calls the effective model of a POM: with its profiles, parents, properties and managed versions.

  A POM is a map of its :label and its root element, :xml. One in a folder also has :relative, a function from a
  relative path to the POM there."
  (:require [build-files.resolver.artifacts :as artifacts]
            [build-files.resolver.files :as files]
            [build-files.resolver.profiles :as profiles]
            [build-files.resolver.repository :as repository]
            [build-files.resolver.session :as session :refer [fail]]
            [build-files.resolver.urls :as urls]
            [build-files.resolver.version :as version]
            [build-files.resolver.xml :as xml]
            [clojure.string :as str]
            [clojure.walk :as walk]))

(defn parse [label content]
  (let [root (xml/parse label content)]
    (when-not (#{:project :model} (:tag root))
      (fail label " is not a POM"))
    {:label label :xml root}))

(defn- pom-path [session repositories artifact]
  (artifacts/path session repositories (assoc artifact :classifier nil :extension "pom")))

(defn published
  "The POM of an artifact, or nil if no repository has it."
  [session repositories artifact]
  (when-let [file (repository/artifact session repositories (pom-path session repositories artifact))]
    (session/once session [:pom file] #(parse (str "the POM of " (artifacts/label artifact)) (files/read-bytes file)))))

(defn- required
  "The POM of a parent or a BOM."
  [session repositories artifact wanted-by]
  (when-not (every? artifact [:group :artifact :version])
    (fail (:label wanted-by) " names a parent or a BOM without a groupId, an artifactId or a version"))
  (let [artifact (assoc artifact :version (artifacts/concrete-version session repositories artifact))]
    (or (published session repositories artifact)
        (repository/not-found session repositories (pom-path session repositories artifact)))))

(defn- coordinates [element]
  {:group (xml/text element :groupId) :artifact (xml/text element :artifactId) :version (xml/text element :version)})

(defn- dependency [element]
  (assoc (coordinates element)
         :type (or (xml/text element :type) "jar")
         :classifier (xml/text element :classifier)
         :scope (xml/text element :scope)
         :optional (xml/text element :optional)
         :exclusions (not-empty (mapv coordinates (xml/all element :exclusions :exclusion)))))

(def ^:private identity-of (juxt :group :artifact :type :classifier))

(defn- first-by-identity [entries]
  (update-vals (group-by identity-of entries) first))

(defn- last-of-each
  "Of the entries that are the same dependency, the last, at the place of the first."
  [entries]
  (mapv (first-by-identity (reverse entries)) (distinct (map identity-of entries))))

(defn- with-missing
  "The entries, and then those of `others` that are for other dependencies."
  [entries others]
  (if (empty? others)
    entries
    (let [known (set (map identity-of entries))]
      (into (last-of-each entries)
            (map (first-by-identity others))
            (remove known (distinct (map identity-of others)))))))

(defn- own-model
  "What a POM itself says, with its active profiles."
  [{:keys [xml]}]
  (let [sections (cons xml (profiles/active xml))
        collect (fn [& tags] (mapcat #(apply xml/all % tags) sections))
        managed #(map dependency (xml/all % :dependencyManagement :dependencies :dependency))]
    {:properties (into {} (for [property (mapcat xml/children (collect :properties))]
                            [(subs (str (:tag property)) 1) (xml/content property)]))
     :dependencies (last-of-each (map dependency (collect :dependencies :dependency)))
     :managed (reduce #(if (seq %2) (last-of-each (concat %1 %2)) %1) (map managed sections))
     :repositories (for [element (collect :repositories :repository)]
                     {:id (str (xml/text element :id))
                      :url (str (xml/text element :url))
                      :releases {:enabled (not= "false" (xml/text element :releases :enabled))}
                      :snapshots {:enabled (not= "false" (xml/text element :snapshots :enabled))}})}))

(defn- inherit [child parent]
  {:properties (merge (:properties parent) (:properties child))
   :dependencies (with-missing (:dependencies child) (:dependencies parent))
   :managed (with-missing (:managed child) (:managed parent))
   :repositories (concat (:repositories child) (:repositories parent))})

(defn- project-value
  "The text at a path such as parent.version, in the first POM of a lineage that has it."
  [lineage path]
  (let [tags (map keyword (str/split path #"\."))
        own (:xml (first lineage))]
    (or (apply xml/text own tags)
        (when (#{"groupId" "version"} path) (apply xml/text own :parent tags))
        (some #(apply xml/text (:xml %) tags) (rest lineage))
        ({"basedir" ".", "packaging" "jar", "build.directory" "target"} path))))

(defn- interpolator
  "A function that fills in the ${properties} of a text. One that has no value stays as it is."
  [lineage properties]
  (let [value (fn [name]
                (or (some->> (re-matches #"(?:project|pom)\.(.+)" name) second (project-value lineage))
                    (properties name)
                    (profiles/system-properties name)
                    (project-value lineage name)))]
    (partial (fn fill [open text]
               (str/replace text #"\$\{([^}]+)}"
                            (fn [[whole name]]
                              (when (open name)
                                (fail (:label (first lineage)) " defines the property " name " by itself"))
                              (or (some->> (value name) (fill (conj open name))) whole))))
             #{})))

(defn with-repositories
  "Adds the usable ones of a POM's repositories. The project's own come first, and keep their ids."
  [session repositories declared]
  (reduce (fn [known {:keys [id url] :as repository}]
            (cond-> known
              (and (re-matches #"https?://[^$]+" url)
                   (not (urls/insecure? (:env session) url))
                   (not-any? #(= id (:id %)) known)
                   ;; A project that has removed one of these does not want it back.
                   (not (#{"central" "clojars"} id)))
              (conj (assoc repository :from-pom? true))))
          (vec repositories)
          declared))

(defn- parent-in-folder [{:keys [relative]} element]
  (let [wanted (coordinates element)
        path (if-let [given (first (xml/all element :relativePath))] (xml/content given) "../pom.xml")
        candidate (when (and relative (seq path)) (relative path))
        value #(project-value [candidate] %)]
    (when (and candidate
               (= [(:group wanted) (:artifact wanted)] [(value "groupId") (value "artifactId")])
               (or (= (:version wanted) (value "version"))
                   (and (version/range? (str (:version wanted)))
                        (version/within? (:version wanted) (str (value "version"))))))
      candidate)))

(defn- lineage
  "A POM and its ancestors, each with its :model."
  [session repositories pom]
  (loop [found [], pom pom, repositories repositories]
    (when (some #(= (:label pom) (:label %)) found)
      (fail (:label pom) " is its own ancestor"))
    (let [model (own-model pom)
          found (conj found (assoc pom :model model))
          repositories (with-repositories session repositories (:repositories model))]
      (if-let [parent (first (xml/all (:xml pom) :parent))]
        (recur found
               (or (parent-in-folder pom parent) (required session repositories (coordinates parent) pom))
               repositories)
        found))))

(defn- apply-management [managed dependencies]
  (let [rules (first-by-identity managed)]
    (for [entry dependencies]
      (-> (merge-with #(or %1 %2) entry (select-keys (rules (identity-of entry)) [:version :scope :exclusions]))
          (update :scope #(or % "compile"))))))

(defn effective
  "The :dependencies, :managed dependencies and :repositories of a POM, with its :lineage and a function that will
  :interpolate other texts of it."
  ([session repositories pom]
   (effective session repositories pom #{}))
  ([session repositories pom importing]
   (when (importing (:label pom))
     (fail (:label pom) " imports itself as a BOM"))
   (let [lineage (lineage session repositories pom)
         merged (reduce #(inherit %2 %1) (reverse (map :model lineage)))
         interpolate (interpolator lineage (:properties merged))
         model (walk/postwalk #(if (string? %) (interpolate %) %) (dissoc merged :properties))
         repositories (with-repositories session repositories (:repositories model))
         bom? #(= ["pom" "import"] [(:type %) (:scope %)])
         imported (mapcat #(:managed (effective session repositories (required session repositories % pom)
                                                (conj importing (:label pom))))
                          (filter bom? (:managed model)))
         managed (with-missing (remove bom? (:managed model)) imported)]
     (assoc model
            :lineage lineage
            :interpolate interpolate
            :managed managed
            :dependencies (apply-management managed (:dependencies model))))))

(defn relocation
  "The parts of the coordinates that a model says have changed, or nil."
  [{:keys [lineage interpolate]}]
  (when-let [element (first (xml/all (:xml (first lineage)) :distributionManagement :relocation))]
    (into {} (for [[key value] (coordinates element) :when value] [key (interpolate value)]))))

(defn source-paths
  "The folders that tools.deps takes from a POM, relative to it."
  [{:keys [lineage interpolate]}]
  (let [inherited (fn [& tags] (some #(seq (map xml/content (apply xml/all (:xml %) :build tags))) lineage))
        added (for [pom lineage
                    plugin (xml/all (:xml pom) :build :plugins :plugin)
                    :when (= "build-helper-maven-plugin" (xml/text plugin :artifactId))
                    execution (xml/all plugin :executions :execution)
                    goal (xml/all execution :goals :goal)
                    :let [tag ({"add-source" :sources, "add-resource" :resources} (xml/content goal))]
                    entry (mapcat xml/children (xml/all execution :configuration tag))]
                (or (xml/text entry :directory) (xml/content entry)))]
    (map interpolate (concat (or (inherited :sourceDirectory) ["src/main/java"])
                             ["src/main/clojure"]
                             (or (inherited :resources :resource :directory) ["src/main/resources"])
                             added))))
