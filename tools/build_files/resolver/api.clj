(ns build-files.resolver.api
  "Resolves the dependencies of a deps.edn or a project.clj, without a JVM. docs/dependencies.md describes the rules
  and the lock."
  (:require [build-files.resolver.deps-edn :as deps-edn]
            [build-files.resolver.files :as files]
            [build-files.resolver.folders :as folders]
            [build-files.resolver.leiningen :as leiningen]
            [build-files.resolver.libraries :as libraries]
            [build-files.resolver.lock :as lock]
            [build-files.resolver.repository :as repository]
            [build-files.resolver.session :as session :refer [fail]]
            [build-files.resolver.settings :as settings]
            [build-files.resolver.urls :as urls]
            [clojure.java.io :as io]
            [clojure.string :as str])
  (:import (clojure.lang ExceptionInfo)
           (java.io IOException)
           (java.nio.file InvalidPathException)))

(def lock-name lock/file-name)

(defn- manifest-name [folder]
  (or (first (filter #(.isFile (io/file folder %)) ["deps.edn" "project.clj"]))
      (fail "there is no deps.edn or project.clj")))

(defn- choices
  "The options that the lock remembers, so that a later run needs none."
  [options old-lock]
  (let [names (fn [key default]
                (if-let [given (key options)] (mapv #(subs (str %) 1) given) (key old-lock default)))]
    {:aliases (names :aliases ["dev" "test"])
     :program-aliases (names :program-aliases [])
     :spec? (not (false? (:spec? options)))}))

(defn- read-project [{:keys [project env] :as session} manifest aliases]
  (let [text (String. (folders/read-input session {:base project :path manifest}) "UTF-8")]
    (if (= "deps.edn" manifest)
      (deps-edn/project manifest text)
      (leiningen/project text env aliases))))

(defn- usable-repository
  "Rejects plain HTTP, and spells a folder in the project so that the project can move."
  [{:keys [project env]} {:keys [id url] :as repository}]
  (when (urls/insecure? env (urls/without-credentials url))
    (fail "the repository " id " has the URL " url ", but plain http is only allowed for this machine. Use https"))
  (if-let [path (some->> (urls/folder-path url) (files/portable project "."))]
    (assoc repository :url (str "file:" (when (str/starts-with? path "/") "//") (urls/percent-encode path)))
    repository))

(defn- configure
  "Adds to a session what the project and the machine say of repositories."
  [{:keys [project home env] :as session} described]
  (let [settings (update (settings/read-settings home env) :mirrors #(concat (:mirrors described) %))]
    (assoc session
           :settings settings
           :repositories (mapv #(usable-repository session %) (:repositories described))
           :local-repository (files/locate project (or (:local-repository described)
                                                       (:local-repository settings)
                                                       (io/file home ".m2" "repository")))
           :git-cache (io/file (files/locate project (or (env "GITLIBS") (io/file home ".gitlibs"))) "_kiln"))))

(defn- new-lock
  "Unless it is an update, the old lock's checksums still bind, and its floating versions stay."
  [session old-lock choices strategy [program-basis test-basis]]
  (let [checksums (into {} (for [{:keys [path sha256]} (:libraries old-lock) :when path] [path sha256]))
        session (cond-> (assoc session :spec? (:spec? choices))
                  (not (:update? session)) (assoc :locked-floating (:floating old-lock) :locked-checksums checksums))
        libraries (libraries/choose session strategy program-basis test-basis)]
    (doseq [{:keys [path sha256]} libraries
            :when (and path (not (repository/changeable? path)) (not= sha256 (checksums path sha256)))]
      (session/warn session path " has another checksum than the old lock had, although its version is the same"))
    (assoc choices
           :libraries libraries
           :inputs @(:inputs session)
           :floating @(:floating session)
           :repositories (into (sorted-map) (for [repository (:repositories session)]
                                              [(:id repository) (urls/join (:url repository) "")])))))

(defn- resolve-in [{:keys [project] :as session} {:keys [update? locked?] :as options}]
  (let [manifest (manifest-name project)
        lock-file (io/file project lock-name)
        old-text (when (.exists lock-file) (slurp lock-file))
        old-lock (some-> old-text (lock/parse update?))
        choices (choices options old-lock)
        program-aliases (map keyword (:program-aliases choices))
        all-aliases (distinct (concat program-aliases (map keyword (:aliases choices))))
        described (read-project session manifest all-aliases)
        _ (when-let [unknown (first (remove (:aliases described) (concat (:aliases options) program-aliases)))]
            (fail manifest " has no alias or profile " unknown))
        session (configure session described)
        bases [((:basis described) program-aliases false) ((:basis described) all-aliases true)]
        [paths all-paths] (for [basis bases] (distinct (map #(:path (folders/move {:base project :path "."} %))
                                                            (:paths basis))))
        stale (if old-lock (lock/staleness old-lock project manifest choices) "there is none")
        text (cond (and stale locked?) (fail lock-name " is out of date: " stale
                                             ". Run `bazel run @kiln//tools/build_files`")
                   (or stale update?) (lock/text (new-lock session old-lock choices (:strategy described) bases))
                   :else old-text)]
    {:manifest manifest
     :paths (vec paths)
     :test-paths (vec (remove (set paths) all-paths))
     :libraries (libraries/with-files session bases (:libraries (lock/parse text false)))
     :lock-text text
     :lock-current? (= text old-text)
     :warnings (vec @(:warnings session))}))

(defn- discreet
  "A message without credentials, and without the places of the project and the home folder."
  [{:keys [project home]} message]
  (let [shorten (fn [text folder short]
                  (str/replace text (re-pattern (str "(?<![\\w/.:])\\Q" folder "/\\E")) short))]
    (-> message urls/without-credentials (shorten project "") (shorten home "~/"))))

(defn resolve-project
  "Resolves the project in a folder, or follows its lock if that is current. It fills the local Maven repository and
  the cache of git checkouts, and writes nothing in the project: the caller writes :lock-text to `lock-name`.

  Options:
    :aliases          keywords of the aliases or profiles that tests get. By default the lock's, or else :dev and :test.
    :program-aliases  those that the program gets too. By default the lock's, or else none.
    :spec?            false leaves out spec.alpha and core.specs.alpha, unless a dependency names them.
    :update?          resolves again, and asks the repositories what ranges, RELEASE and snapshots now mean.
    :locked?          a missing or stale lock is an error, and nothing is resolved.
    :env              the environment, as a map of strings: HOME, GITLIBS, the proxies.
    :log              a function that takes a line of progress.

  Returns a map of:
    :manifest       \"deps.edn\" or \"project.clj\"
    :paths          the program's folders of sources and resources, relative to the project
    :test-paths     the folders that the aliases add
    :libraries      in the order of the class path
    :lock-text      what the lock should hold
    :lock-current?  whether it holds that already
    :warnings       strings

  A library has:
    :name          \"group/artifact\", or \"group/artifact$classifier\"
    :kind          :maven, :git or :local
    :dependencies  the names of its direct dependencies among :libraries. They may form a cycle.
    :alias-only?   whether the program does without it
    :file          the java.io.File of its jar, or
    :folders       those of its source folders, which need not exist. A library that is only a POM has neither.
  and what the lock says of it:
    :maven  :version, and for a jar :path (below a repository), :urls and :sha256. A URL file:x, with no slash after
            the colon, is relative to the project.
    :git    :url, :commit, any :tag, and :paths, or :jar and :sha256, relative to the checkout
    :local  :root, and :paths, or :jar and :sha256, relative to the project unless its deps.edn gives an absolute path

  Throws an ExceptionInfo whose message is for the user."
  [folder options]
  (let [env (into {} (or (:env options) (System/getenv)))
        session (session/start {:project (.getCanonicalFile (io/file folder))
                                :home (io/file (or (not-empty (env "HOME")) (System/getProperty "user.home")))
                                :env env
                                :log (:log options)
                                :update? (:update? options)})]
    (try
      (update (resolve-in session options) :warnings (partial mapv #(discreet session %)))
      (catch ExceptionInfo e
        (fail (discreet session (ex-message e))))
      (catch IOException e
        (fail (discreet session (str "cannot read or write a file: " e))))
      (catch InvalidPathException e
        (fail (discreet session (ex-message e))))
      (finally
        (session/stop session)))))
