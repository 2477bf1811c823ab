(ns build-files.resolver.files
  "Reads, writes and digests files, and spells paths so that they mean the same on another machine."
  (:require [clojure.java.io :as io])
  (:import (java.io File FileOutputStream IOException)
           (java.nio.file CopyOption FileVisitOption Files OpenOption Path StandardCopyOption)
           (java.security MessageDigest)
           (java.util HexFormat)))

(defn read-bytes ^bytes [^File file]
  (Files/readAllBytes (.toPath file)))

(defn digest [^String algorithm ^bytes content]
  (.formatHex (HexFormat/of) (.digest (MessageDigest/getInstance algorithm) content)))

(defn sha256 [file]
  (digest "SHA-256" (read-bytes file)))

(defn delete-tree [^File file]
  (when (.exists file)
    (with-open [paths (Files/walk (.toPath file) (make-array FileVisitOption 0))]
      (run! #(Files/delete %) (reverse (iterator-seq (.iterator paths)))))))

(defn create-atomically
  "Has `fill` make a file or a folder under another name, and renames that. No other process sees half of it."
  [^File target fill]
  (let [draft (io/file (.getParentFile target) (str "." (random-uuid) ".part"))]
    (io/make-parents draft)
    (try
      (fill draft)
      (try
        (Files/move (.toPath draft) (.toPath target) (into-array CopyOption [StandardCopyOption/ATOMIC_MOVE]))
        (catch IOException problem
          ;; A folder that is there by now is another process's copy of the same thing.
          (when-not (and (.isDirectory draft) (.isDirectory target))
            (throw problem))))
      target
      (finally
        (delete-tree draft)))))

(defn exclusively
  "Calls `f` while no other thread or process is in a call for the same folder."
  [^File folder f]
  (let [file (io/file (.getCanonicalFile folder) "kiln.lock")]
    ;; The system grants a lock to a whole process, so its threads need a monitor too.
    (locking (.intern (str file))
      (with-open [stream (FileOutputStream. file true)]
        (.lock (.getChannel stream))
        (f)))))

(defn write-atomically [file ^bytes content]
  (create-atomically file #(Files/write (.toPath ^File %) content ^"[Ljava.nio.file.OpenOption;"
                                        (make-array OpenOption 0))))

(defn- path-of ^Path [file]
  (.toPath (io/file file)))

(defn locate
  "The canonical file that a path names, seen from a folder."
  ^File [folder path]
  (.getCanonicalFile (.toFile (.resolve (path-of folder) (path-of path)))))

(defn inside? [folder file]
  (.startsWith (path-of file) (path-of folder)))

(defn relative [folder file]
  (or (not-empty (str (.relativize (path-of folder) (path-of file)))) "."))

(defn portable
  "Spells `path`, which is seen from the folder `from`, as seen from `base`. It keeps the links that the user named,
  and is absolute only if the user's path is, and leaves `base`."
  [base from path]
  (let [file (locate (locate base from) path)
        spelled (.normalize (.resolve (path-of from) (path-of path)))]
    (if (and (= file (locate base (str spelled)))
             (not (and (.isAbsolute spelled) (inside? base file))))
      (or (not-empty (str spelled)) ".")
      (relative base file))))
