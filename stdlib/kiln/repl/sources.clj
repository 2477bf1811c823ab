(ns kiln.repl.sources
  "Finding the program's files as they are now. rules/private/repl.bzl writes their manifest.

  Its paths are relative to the workspace, and those of other repositories begin with `../`. The
  runfiles have each source too, which serves for generated ones and without `bazel run`."
  (:require [clojure.java.io :as io]
            [clojure.string :as string]
            [kiln.repl.class-path :as class-path]
            [kiln.repl.native :as native])
  (:import (java.io File)))

(def ^:private manifest
  "A delay of a map from each kind of line to the fields of those lines."
  (delay (let [lines (string/split-lines (kiln.lang.Resources/text "kiln/repl/manifest"))]
           (update-vals (group-by first (map #(string/split % #"\t") lines)) #(map rest %)))))

(defn- listed [kind] (map first (@manifest kind)))

(defn lenient?
  "Whether the clj_repl has that attribute."
  []
  (= ["True"] (listed "lenient")))

(def workspace
  "The workspace's folder, or nil if `bazel run` did not start the process."
  (some-> (System/getenv "BUILD_WORKSPACE_DIRECTORY") io/file))

(def ^:private runfiles
  (delay (->> [(str (.getCanonicalPath (io/file "/proc/self/exe")) ".runfiles") (System/getenv "RUNFILES_DIR")]
              (keep #(some-> % (io/file (first (listed "repository")))))
              (filter File/.isDirectory)
              first)))

(defn- external? [path] (string/starts-with? path "../"))

(defn- places
  "Where a path of the manifest may be, the best first."
  [path]
  (for [base [(when-not (external? path) workspace) @runfiles] :when base]
    (io/file base path)))

(defn- first-file [files]
  (some-> ^File (first (filter File/.isFile files)) .getCanonicalFile))

;;; Namespaces and their roots

(defn path-of
  "The path, without an extension, of a namespace below its root."
  [ns-name]
  (-> (str ns-name) (string/replace \- \_) (string/replace \. \/)))

(def ^:private ^String bundled-paths (kiln.lang.Resources/text "kiln/repl/bundled"))

(defn bundled?
  "Whether a symbol names a namespace of the standard library."
  [ns-name]
  (.contains bundled-paths (str "\n" (path-of ns-name) "\n")))

(def ^:private compiled-paths (delay (into #{} (map path-of) (native/compiled-namespaces))))

(defn- root-of
  "The root in the path of a source. Nil for one that begins no namespace, such as a part."
  [path]
  (let [stem (subs path 0 (string/last-index-of path \.))]
    (loop [start 0]
      (if (@compiled-paths (subs stem start))
        (subs stem 0 start)
        (when-let [slash (string/index-of stem \/ start)]
          (recur (inc slash)))))))

(def ^:private source-roots (delay (distinct (keep root-of (listed "source")))))

(defn- test-roots
  "Where the tests of a root are by custom: app/test for app/src, and src/test/clojure for src/main/clojure."
  [root]
  (when-let [[_ before after] (re-matches #"(|.*/)src/(.*)" root)]
    (if (string/starts-with? after "main/")
      [(str before "src/test/" (subs after (count "main/")))]
      [(str before "test/" after) (str before "test/")])))

(def ^:private own-roots
  (delay (let [roots (remove external? @source-roots)]
           (mapcat places (distinct (concat roots (mapcat test-roots roots)))))))

(def ^:private library-roots
  (delay (concat (mapcat places (filter external? @source-roots))
                 (mapcat #(sort (.listFiles ^File %)) (mapcat places (listed "jars")))
                 (mapcat places (listed "bundled")))))

(defn class-path
  "The paths of all the folders and jars in which namespaces are sought."
  []
  (->> (concat @own-roots (class-path/files) @library-roots)
       (filter File/.exists)
       (map File/.getCanonicalPath)
       distinct))

(defn project-roots
  "The folders of the user's own namespaces."
  []
  (filter File/.isDirectory (concat @own-roots (class-path/roots))))

(defn- find-below [roots name]
  (first-file (map #(io/file % name) roots)))

(defn find-file
  "The File, or the URL of a jar's entry, for a name such as my/app.clj. Nil if there is none."
  [name]
  (when-not (string/starts-with? name "/")
    (or (find-below @own-roots name) (first (class-path/find-all name)) (find-below @library-roots name))))

(defn find-source
  "The name, such as my/app.clj, of the source for a path without an extension. Nil if there is none."
  [path]
  (first (filter find-file [(str path ".clj") (str path ".cljc")])))

(defn own?
  "Whether the source with this name is the user's, as opposed to a library's."
  [name]
  (or (some? (find-below @own-roots name)) (instance? File (first (class-path/find-all name)))))

;;; Other files

(defn find-resource
  "The File in the workspace from which the resource with this name was embedded, or nil."
  ^File [name]
  (when-let [[_ path] (first (filter #(= name (first %)) (@manifest "resource")))]
    (when (and workspace (not (external? path)))
      (first-file [(io/file workspace path)]))))

(defn- folder-left
  "The folder that the user was in, if `bazel run` has left it for the runfiles. A process that another
  has started somewhere else still inherits the variable."
  []
  (when-let [folder (System/getenv "BUILD_WORKING_DIRECTORY")]
    (when (string/ends-with? (str (.getParent (.getCanonicalFile (io/file ".")))) ".runfiles")
      folder)))

(defn return-to-user-folder
  "Makes relative paths mean what they did where the user called `bazel run`."
  []
  (when-let [folder (folder-left)]
    (when-not (native/change-folder folder)
      (throw (new java.io.IOException (str "Cannot enter the folder " folder))))
    (System/setProperty "user.dir" folder)))

(defn typed-file
  "The absolute File for a path that the user gave."
  ^File [^String path]
  (let [file (new File path)
        folder (when-not (.isAbsolute file) (folder-left))]
    (if folder (io/file folder path) (.getAbsoluteFile file))))

(defn find-typed-path
  "The File to read for a path that the user gave. In the runfiles, it may also be relative to the workspace."
  ^File [^String path]
  (let [file (new File path)]
    (if (and (not (.isAbsolute file)) (folder-left))
      (or (first-file [(typed-file path) (io/file workspace path) file]) (typed-file path))
      file)))
