(ns kiln.repl.sources
  "Finding the program's files as they are now. rules/private/repl.bzl writes their manifest.

  Its paths are relative to the workspace, and those of other repositories begin with `../`. The
  runfiles have each source too, which serves for generated ones and without `bazel run`."
  (:require [clojure.java.io :as io]
            [clojure.string :as string]
            [kiln.repl.native :as native])
  (:import (java.io File)))

(def ^:private manifest
  "A map from each kind of line to the fields of those lines."
  (let [lines (string/split-lines (slurp (io/resource "kiln/repl/manifest")))]
    (update-vals (group-by first (map #(string/split % #"\t") lines)) #(map rest %))))

(defn- listed [kind] (map first (manifest kind)))

(def lenient?
  "Whether the clj_repl has that attribute."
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

(def ^:private names-by-path
  (into {} (map (juxt path-of identity)) (native/compiled-namespaces)))

(defn- root-and-name
  "Splits the path of a source. Nil for one that begins no namespace, such as a part."
  [path]
  (let [stem (subs path 0 (string/last-index-of path \.))]
    (loop [start 0]
      (if-let [ns-name (names-by-path (subs stem start))]
        [(subs stem 0 start) ns-name]
        (when-let [slash (string/index-of stem \/ start)]
          (recur (inc slash)))))))

(def bundled?
  "Whether a symbol names a namespace of the standard library."
  (into #{} (comp (keep root-and-name) (map second)) (listed "bundled")))

(defn- roots-of [kind]
  (distinct (map first (keep root-and-name (listed kind)))))

(def ^:private own-roots
  (delay (mapcat places (remove external? (roots-of "source")))))

(def roots
  "A delay of the folders below which namespaces lie, like a class path."
  (delay (filterv File/.isDirectory
                  (concat @own-roots
                          (mapcat places (filter external? (roots-of "source")))
                          (mapcat #(sort (.listFiles ^File %)) (mapcat places (listed "jars")))
                          (mapcat places (roots-of "bundled"))))))

(defn find-file
  "The File for a name such as my/app.clj, or nil."
  ^File [name]
  (when-not (string/starts-with? name "/")
    (first-file (map #(io/file % name) @roots))))

(defn find-source
  "The name, such as my/app.clj, of the source for a path without an extension. Nil if there is none."
  [path]
  (first (filter find-file [(str path ".clj") (str path ".cljc")])))

(defn own?
  "Whether the source with this name is the workspace's, as opposed to a library's."
  [name]
  (some? (first-file (map #(io/file % name) @own-roots))))

;;; Other files

(defn find-resource
  "The File in the workspace from which the resource with this name was embedded, or nil."
  ^File [name]
  (when-let [[_ path] (first (filter #(= name (first %)) (manifest "resource")))]
    (when (and workspace (not (external? path)))
      (first-file [(io/file workspace path)]))))

(defn find-typed-path
  "The File for a path that the user gave. `bazel run` has left the folder that the user was in."
  ^File [path]
  (let [bases (remove nil? [(System/getenv "BUILD_WORKING_DIRECTORY") workspace "."])
        files (if (.isAbsolute (io/file path)) [(io/file path)] (map #(io/file % path) bases))]
    (or (first-file files) (first files))))
