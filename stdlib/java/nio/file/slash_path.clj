(ns java.nio.file.slash-path
  "The paths of all file systems with slashes. They are one final class, since calls and casts of that cost least."
  (:require [java.nio.file.file-system]
            [java.nio.file.glob :as glob]
            [java.nio.file.other-classes :refer [follows-links?]]
            [java.nio.file.raw-path :as raw]
            [kiln.class :refer [defclass]])
  (:import (java.io File)
           (java.net URI)
           (java.nio.file FileSystem Path ProviderMismatchException WatchEvent$Kind WatchEvent$Modifier WatchKey
                          WatchService)
           (java.util Collections Objects)))

;; What a path must ask its file system. The Strings are raw paths.
(defclass ^:abstract SlashFileSystem [] :extends FileSystem
  (^:abstract ^String absolute [this ^String path])
  (^:abstract ^String real [this ^String path ^boolean follow?])
  (^:abstract ^URI uri [this ^String path])
  (^File file [_ ^String path] (throw (UnsupportedOperationException.)))
  (^:abstract ^WatchKey watch [this ^Path directory service kinds modifiers])
  (getSeparator [_] "/")
  (getRootDirectories [this] (Collections/singletonList (.getPath this "/" (make-array String 0))))
  (getPathMatcher [_ syntax-and-pattern] (glob/path-matcher syntax-and-pattern)))

(defclass ^:final SlashPath [system ^String bytes]
  Path
  (^:private ^SlashPath derive [this ^String other]
    (cond (nil? other) nil
          (identical? other bytes) this
          :else (SlashPath. system other)))
  (^:private ^boolean isKin [_ other]
    (if (instance? SlashPath other)
      (let [theirs (.-system ^SlashPath other)]
        (or (identical? system theirs) (identical? (class system) (class theirs))))
      (do (Objects/requireNonNull other) false)))
  (^:private ^String rawOf [this other]
    (if (.isKin this other) (.-bytes ^SlashPath other) (throw (ProviderMismatchException.))))

  (isAbsolute [_] (raw/absolute? bytes))
  (getRoot [_] (when (raw/absolute? bytes) (SlashPath. system "/")))
  (getParent [this] (.derive this (raw/parent bytes)))
  (getFileName [this] (.derive this (raw/file-name bytes)))
  (getNameCount [_] (raw/name-count bytes))
  (getName [this index] (.subpath this index (unchecked-inc-int index)))
  (subpath [_ start end]
    (when-not (and (<= 0 start) (< start end) (<= end (raw/name-count bytes))) (throw (IllegalArgumentException.)))
    (SlashPath. system (.substring bytes (raw/name-start bytes start) (dec (raw/name-start bytes end)))))
  (iterator [_]
    (let [all (raw/names bytes)]
      (when (.isEmpty bytes) (.add all ""))
      (dotimes [i (.size all)] (.set all i (SlashPath. system (.get all i))))
      (.iterator (Collections/unmodifiableList all))))

  (^boolean startsWith [this ^Path other] (and (.isKin this other) (raw/starts-with? bytes (.rawOf this other))))
  (^boolean startsWith [_ ^String other] (raw/starts-with? bytes (raw/parse other)))
  (^boolean endsWith [this ^Path other] (and (.isKin this other) (raw/ends-with? bytes (.rawOf this other))))
  (^boolean endsWith [_ ^String other] (raw/ends-with? bytes (raw/parse other)))
  (normalize [this] (.derive this (raw/normalize bytes)))
  (^Path resolve [this ^Path other] (.derive this (raw/child bytes (.rawOf this other))))
  (^Path resolve [this ^String other] (.derive this (raw/child bytes (raw/parse other))))
  (relativize [this other] (.derive this (raw/relativize bytes (.rawOf this other))))

  (getFileSystem [_] system)
  (toAbsolutePath [this] (.derive this (.absolute ^SlashFileSystem system bytes)))
  (toRealPath [this options] (.derive this (.real ^SlashFileSystem system bytes (boolean (follows-links? options)))))
  (toFile [_] (.file ^SlashFileSystem system bytes))
  (toUri [_] (.uri ^SlashFileSystem system bytes))
  (^WatchKey register [this ^WatchService service ^WatchEvent$Kind/1 kinds ^WatchEvent$Modifier/1 modifiers]
    (.watch ^SlashFileSystem system this service kinds modifiers))

  (^int compareTo [this ^Path other]
    (when-not (.isKin this other) (throw (ClassCastException. "The paths have different providers")))
    (.compareTo bytes (.-bytes ^SlashPath other)))
  (equals [_ other]
    (and (instance? SlashPath other) (identical? system (.-system ^SlashPath other))
         (.equals bytes (.-bytes ^SlashPath other))))
  (hashCode [_] (.hashCode bytes))
  (toString [_] (raw/text bytes)))

(defn path-in ^Path [system ^String raw] (SlashPath. system raw))
(defn raw-of ^String [^SlashPath path] (.-bytes path))

(defn system-of
  "Nil for a path of another class."
  [path]
  (when (instance? SlashPath path) (.-system ^SlashPath path)))

(defn refuse-foreign [path] (throw (if path (ProviderMismatchException.) (NullPointerException.))))
