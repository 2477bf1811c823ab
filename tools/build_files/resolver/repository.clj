(ns build-files.resolver.repository
  "The local Maven repository, which is filled from the project's repositories on demand.
  Besides what `transport` reads, a repository has the policies :releases and :snapshots, as in deps.edn."
  (:require [build-files.resolver.files :as files]
            [build-files.resolver.session :as session :refer [fail]]
            [build-files.resolver.transport :as transport]
            [build-files.resolver.version :as version]
            [build-files.resolver.xml :as xml]
            [clojure.java.io :as io]
            [clojure.string :as str])
  (:import (clojure.lang ExceptionInfo)
           (java.io File)))

(defn safe-path?
  "Whether a path stays below the folder that it is joined to."
  [path]
  (not-any? #(re-find #"^\.{0,2}$|[\\:\p{Cntrl}]" %) (str/split path #"/" -1)))

(defn- local-file ^File [session path]
  (when-not (safe-path? path)
    (fail (pr-str path) " is not a valid path in a Maven repository"))
  (io/file (:local-repository session) path))

(defn policy [repository snapshot?]
  (get repository (if snapshot? :snapshots :releases)))

(defn- snapshot-path? [path]
  (version/snapshot? (.getName (.getParentFile (io/file path)))))

(defn enabled? [repository snapshot?]
  (not (false? (:enabled (policy repository snapshot?)))))

(defn candidates
  "Those of the repositories that may have an artifact's file."
  [repositories path]
  (filter #(enabled? % (snapshot-path? path)) repositories))

(def ^:private checksum-kinds [[".sha1" "SHA-1"] [".sha256" "SHA-256"] [".sha512" "SHA-512"] [".md5" "MD5"]])

(defn- stated-digest
  "The digest in a checksum file, which may also have the file's name before or after it."
  [^bytes content]
  (some-> (re-find #"(?<![^\s=])\p{XDigit}{32,128}(?!\S)" (String. content "ISO-8859-1")) str/lower-case))

(defn- verify
  "Checks a download against the first checksum that its repository has for it."
  [session repository path content]
  (let [strictness (:checksum (policy repository (snapshot-path? path)))
        source (transport/describe session repository)]
    (when-not (= :ignore strictness)
      (if-let [[algorithm stated] (some (fn [[suffix algorithm]]
                                          (some->> (transport/fetch session repository (str path suffix))
                                                   (vector algorithm)))
                                        checksum-kinds)]
        (let [actual (files/digest algorithm content)]
          (when (not= actual (stated-digest stated))
            (fail "wrong checksum for " path " from " source ": its " algorithm " is " actual
                  ", but the repository says " (or (stated-digest stated) "nothing readable"))))
        (cond (= :fail strictness) (fail source " has no checksum for " path)
              (transport/remote? session repository)
              (session/warn session source " has no checksums for some files, so they were taken on trust"))))))

(defn- attempt
  "A map of the :content that `f` gives, or of the :failure of a repository that is unavailable."
  [session repository f]
  (try
    {:content (f)}
    (catch ExceptionInfo e
      (if (transport/unavailable? e)
        {:failure (str "\n  " (transport/describe session repository) ": " (ex-message e))}
        (throw e)))))

(defn- download
  "The bytes from the first repository that has a file, once `check` has passed them. Nil if all say that they lack it."
  [session repositories path check]
  (loop [[repository & others] (candidates repositories path), failures []]
    (if repository
      (let [{:keys [content failure]}
            (attempt session repository #(when-let [content (transport/fetch session repository path)]
                                           (check repository content)
                                           content))]
        (if content
          (do (session/log session "Downloaded " path " from " (:id repository))
              content)
          (recur others (cond-> failures failure (conj failure)))))
      (when (seq failures)
        (transport/unavailable "cannot download " path (str/join failures))))))

(defn- store [session path content]
  (let [file (local-file session path)]
    (files/write-atomically (local-file session (str path ".sha1")) (.getBytes ^String (files/digest "SHA-1" content)))
    (files/write-atomically file content)))

(defn installed?
  "Whether `mvn install` or the like put a file in the local repository, so that no other may have it."
  [session path]
  (let [file (local-file session path)
        origins (io/file (.getParentFile file) "_remote.repositories")]
    (and (.isFile origins)
         (= [(str (.getName file) ">=")]
            (filter #(str/starts-with? % (str (.getName file) ">")) (str/split-lines (slurp origins)))))))

(defn- intact
  "A file of the local repository, unless the checksum beside it shows it to be damaged."
  [session path]
  (let [file (local-file session path)
        checksum (local-file session (str path ".sha1"))
        stated (when (.isFile checksum) (stated-digest (files/read-bytes checksum)))]
    (when (and stated (not= stated (files/digest "SHA-1" (files/read-bytes file))) (not (installed? session path)))
      (fail "wrong checksum for " path " in the local Maven repository: it does not match the .sha1 file beside it. "
            "Delete it, and it will be downloaded again"))
    file))

(defn changeable?
  "Whether a file is a snapshot without a timestamp, whose contents may change under one name."
  [path]
  (some? (re-find #"SNAPSHOT[^/]*$" path)))

(defn artifact
  "The local file for a path, or nil if no repository has it."
  [session repositories path]
  (session/once session [:artifact path (map :url repositories)]
                (fn []
                  (let [present? (.isFile (local-file session path))
                        renew? (and (:update? session) (changeable? path) (not (installed? session path)))]
                    (or (when (or renew? (not present?))
                          (some->> (download session repositories path #(verify session %1 path %2))
                                   (store session path)))
                        (when present? (intact session path)))))))

(defn not-found [session repositories path]
  (fail "no repository has " path
        (str/join (for [repository (candidates repositories path)]
                    (str "\n  not in " (transport/describe session repository))))))

(defn locked-artifact
  "The local file for a path, which must have the lock's SHA-256."
  [session repositories path sha256]
  (let [file (local-file session path)
        check (fn [source remedy content]
                (let [actual (files/digest "SHA-256" content)]
                  (when (not= sha256 actual)
                    (fail "wrong checksum for " path " " source ": its SHA-256 is " actual ", but the lock says "
                          sha256 ". " remedy))))
        remedy "If the library has changed for a good reason, update the lock"]
    (if (.isFile file)
      (do (check "in the local Maven repository" (str "If that copy is damaged, delete it. " remedy)
                 (files/read-bytes file))
          file)
      (store session path (or (download session repositories path
                                        #(check (str "from " (transport/describe session %1)) remedy %2))
                              (not-found session repositories path))))))

(defn- fresh? [^File copy {:keys [update]}]
  (let [minutes (if (number? update) update (get {:always 0, :never ##Inf} update (* 24 60)))]
    (and (.isFile copy) (< (- (System/currentTimeMillis) (.lastModified copy)) (* minutes 60000)))))

(defn- metadata-of
  "As `attempt`. A copy is kept where Maven keeps it, and it stands in for a repository that cannot be reached."
  [session repository folder]
  (let [;; The file for the id "local" is Maven's list of what has been installed.
        id (-> (:id repository) (str/replace #"[^\w.-]" "-") (str/replace #"^local$" "local-repository"))
        copy (local-file session (str folder "/maven-metadata-" id ".xml"))
        label (str folder "/maven-metadata.xml of " (:id repository))
        read-copy #(when (.isFile copy) (xml/parse label (files/read-bytes copy)))]
    (if (and (not (:update? session))
             (transport/remote? session repository)
             (fresh? copy (policy repository (version/snapshot? folder))))
      {:content (read-copy)}
      (let [{:keys [content failure]}
            (attempt session repository #(transport/fetch session repository (str folder "/maven-metadata.xml")))]
        (if failure
          {:failure failure :content (read-copy)}
          (let [content (or content (.getBytes "<metadata/>\n"))
                parsed (xml/parse label content)]
            (files/write-atomically copy content)
            {:content parsed}))))))

(defn metadata
  "Pairs of a repository and the <versioning> that it has for a folder. What is installed locally has no repository."
  [session repositories folder]
  (let [installed (local-file session (str folder "/maven-metadata-local.xml"))
        answers (mapv (fn [repository]
                        (session/once session [:metadata folder (:url repository) (:id repository)]
                                      #(metadata-of session repository folder)))
                      repositories)
        failures (str/join (keep :failure answers))
        found (for [[repository root] (cons [nil (when (.isFile installed)
                                                   (xml/parse (str folder "/maven-metadata-local.xml")
                                                              (files/read-bytes installed)))]
                                            (map vector repositories (map :content answers)))
                    versioning (xml/all root :versioning)]
                [repository versioning])]
    (when (seq failures)
      (if (or (:update? session) (empty? found))
        (transport/unavailable "cannot download " folder "/maven-metadata.xml" failures)
        (session/warn session "the versions of " folder " may be out of date" failures)))
    found))
