(ns java.nio.file.path
  "The static and default methods of Path."
  (:require [java.nio.file.file-system :refer [provider-in-use]]
            [java.nio.file.linux.file-system :refer [default-file-system text->path]]
            [java.nio.file.raw-path :as raw]
            [kiln.class :refer [extend-class]])
  (:import (java.io File)
           (java.net URI)
           (java.nio.file FileSystemNotFoundException Path WatchEvent$Kind WatchEvent$Modifier WatchKey WatchService)
           (java.nio.file.spi FileSystemProvider)
           (java.util Objects)))

(defn- parse-like ^Path [^Path path ^String text] (.getPath (.getFileSystem path) text (make-array String 0)))

(extend-class Path
  (^:static ^Path of [^String start ^String/1 more] (text->path (raw/joined-text start more)))
  (^:static ^Path of [^URI uri]
    (let [scheme (or (.getScheme uri) (throw (IllegalArgumentException. "Missing scheme")))]
      (if-let [provider (if (.equalsIgnoreCase "file" scheme)
                          (.provider (default-file-system))
                          (provider-in-use scheme))]
        (.getPath ^FileSystemProvider provider uri)
        (throw (FileSystemNotFoundException.
                (when-not (.equalsIgnoreCase "jar" scheme) (str "Provider \"" scheme "\" not installed")))))))

  (^boolean startsWith [this ^String other] (.startsWith this (parse-like this other)))
  (^boolean endsWith [this ^String other] (.endsWith this (parse-like this other)))
  (^Path resolve [this ^String other] (.resolve this (parse-like this other)))
  (^Path resolve [this ^String other ^String/1 more]
    (reduce (fn [^Path path ^String part] (.resolve path part)) (.resolve this other) more))
  (^Path resolve [this ^Path other ^Path/1 more]
    (reduce (fn [^Path path ^Path part] (.resolve path part)) (.resolve this other) more))
  (^Path resolveSibling [this ^Path other]
    (Objects/requireNonNull other)
    (if-let [parent (.getParent this)] (.resolve parent other) other))
  (^Path resolveSibling [this ^String other] (.resolveSibling this (parse-like this other)))
  (^File toFile [this]
    (when-not (identical? (.getFileSystem this) (default-file-system))
      (throw (UnsupportedOperationException. "Path not associated with default file system.")))
    (File. (.toString this)))
  (^WatchKey register [this ^WatchService service ^WatchEvent$Kind/1 kinds]
    (.register this service kinds (make-array WatchEvent$Modifier 0))))
