(ns build-files.resolver.artifacts
  "From Maven coordinates to a file: what ranges, RELEASE, LATEST and snapshots stand for, and a repository's layout.
  An artifact is a map of :group, :artifact, :version and :extension, and may have a :classifier."
  (:require [build-files.resolver.repository :as repository]
            [build-files.resolver.session :as session :refer [fail]]
            [build-files.resolver.version :as version]
            [build-files.resolver.xml :as xml]
            [clojure.string :as str]))

(defn of-library [library version extension]
  (let [[artifact classifier] (str/split (name library) #"\$")]
    {:group (namespace library) :artifact artifact :classifier classifier :version version :extension extension}))

(defn library-of [{:keys [group artifact classifier]}]
  (symbol group (str artifact (some->> classifier (str "$")))))

(defn label [{:keys [group artifact version]}]
  (str group "/" artifact " " version))

(defn- folder [{:keys [group artifact]}]
  (str (str/replace group "." "/") "/" artifact))

(defn- last-updated
  "Of pairs of a time and a value, the value with the latest time, or the first of those."
  [pairs]
  (second (first (sort-by first #(compare %2 %1) (filter second pairs)))))

(defn- listed-versions [session repositories artifact]
  (for [[repository versioning] (repository/metadata session repositories (folder artifact))
        listed (map xml/content (xml/all versioning :versions :version))
        :when (repository/enabled? repository (version/snapshot? listed))]
    listed))

(defn newest-within
  "The newest version that is in each of the ranges, or nil."
  [session repositories artifact ranges]
  (session/floating session (label (assoc artifact :version (str/join " " ranges)))
                    #(version/newest (filter (fn [listed] (every? (fn [range] (version/within? range listed)) ranges))
                                             (listed-versions session repositories artifact)))))

(defn- marked-version [session repositories {:keys [version] :as artifact}]
  (last-updated (for [[_ versioning] (repository/metadata session repositories (folder artifact))]
                  [(xml/text versioning :lastUpdated)
                   (or (when (= "LATEST" version) (xml/text versioning :latest)) (xml/text versioning :release))])))

(defn concrete-version
  "The one version that an artifact's :version stands for."
  [session repositories {:keys [version] :as artifact}]
  (or (cond (#{"RELEASE" "LATEST"} version)
            (session/floating session (label artifact) #(marked-version session repositories artifact))

            (version/range? version)
            (or (version/exact version) (newest-within session repositories artifact [version]))

            :else version)
      (fail "no repository lists a version for " (label artifact))))

(defn- snapshot-builds
  "Pairs of a time and a version with a timestamp, as one repository's metadata gives them."
  [{:keys [version classifier extension]} versioning]
  (if-let [entries (seq (xml/all versioning :snapshotVersions :snapshotVersion))]
    (for [entry entries
          :when (= [classifier extension] [(xml/text entry :classifier) (xml/text entry :extension)])]
      [(xml/text entry :updated) (xml/text entry :value)])
    [[(xml/text versioning :lastUpdated)
      (if-let [timestamp (xml/text versioning :snapshot :timestamp)]
        (str/replace version #"SNAPSHOT$" (str timestamp "-" (xml/text versioning :snapshot :buildNumber)))
        version)]]))

(defn path
  "Where an artifact with a concrete version is, below a repository."
  [session repositories {:keys [version classifier extension] :as artifact}]
  (let [version-folder (str (folder artifact) "/" (version/base version))
        suffix (str (some->> classifier (str "-")) "." extension)
        newest-build (fn []
                       (->> (repository/metadata session (filter #(repository/enabled? % true) repositories)
                                                 version-folder)
                            (mapcat #(snapshot-builds artifact (second %)))
                            last-updated))
        build (if (str/ends-with? version "SNAPSHOT")
                (session/floating session (str (label artifact) suffix) #(or (newest-build) version))
                version)]
    (str version-folder "/" (:artifact artifact) "-" build suffix)))
