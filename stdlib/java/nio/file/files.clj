(ns java.nio.file.files
  "The operations on files. Each goes to the provider of its path."
  (:require [java.nio.file.content-types :refer [content-type]]
            [java.nio.file.contents :as contents]
            [java.nio.file.file-system :refer [no-attributes option-set provider-of]]
            [java.nio.file.linux.file-system :as linux]
            [java.nio.file.linux.status :as status]
            [java.nio.file.listing :as listing]
            [java.nio.file.other-classes :refer [follows-links? link-options]]
            [java.nio.file.path]
            [java.nio.file.walking :as walking]
            [kiln.class :refer [defclass]])
  (:import (java.io BufferedReader BufferedWriter Closeable InputStream IOException OutputStream UncheckedIOException)
           (java.nio.channels SeekableByteChannel)
           (java.nio.charset Charset StandardCharsets)
           (java.nio.file AccessMode CopyOption DirectoryIteratorException DirectoryStream DirectoryStream$Filter
                          FileAlreadyExistsException FileStore FileVisitOption FileVisitor LinkOption
                          NoSuchFileException OpenOption Path StandardOpenOption)
           (java.nio.file.attribute BasicFileAttributes BasicFileAttributeView FileAttribute FileAttributeView
                                    FileOwnerAttributeView FileTime PosixFileAttributes PosixFileAttributeView
                                    PosixFilePermissions UserPrincipal)
           (java.util Iterator List Map Objects Set Spliterator Spliterators)
           (java.util.function BiPredicate)
           (java.util.stream Stream StreamSupport)
           (kiln.lang FileCalls)))

(defn- basic-attributes ^BasicFileAttributes [^Path path ^LinkOption/1 options]
  (.readAttributes (provider-of path) path BasicFileAttributes options))

(defmacro ^:private has-kind?
  "Whether `path` is of a kind, by a test of its mode on the default file system, or else by a method."
  [path options mode-test method]
  `(if (linux/local? ~path)
     (~mode-test (linux/mode ~path (follows-links? ~options)))
     (try (~method (basic-attributes ~path ~options)) (catch IOException _# false))))

(defn- directory? [path options] (has-kind? path options status/directory? .isDirectory))

(defn- allows? [path mode]
  (if (linux/local? path)
    (linux/allows? path mode)
    (try (.checkAccess (provider-of path) path (into-array AccessMode [mode])) true (catch IOException _ false))))

(defn- required-view [path view options]
  (or (.getFileAttributeView (provider-of path) path view options) (throw (UnsupportedOperationException.))))

(defn- create-file [path attributes]
  (.close (.newByteChannel (provider-of path) path #{StandardOpenOption/CREATE_NEW StandardOpenOption/WRITE}
                           attributes)))

(defn- create-directory [path attributes] (.createDirectory (provider-of path) path attributes))

(defn- ensure-directory [path attributes]
  (try (create-directory path attributes)
       (catch FileAlreadyExistsException taken
         (when-not (directory? path (link-options true)) (throw taken)))))

(defn- missing? [path]
  (try (.checkAccess (provider-of path) path (make-array AccessMode 0)) false (catch NoSuchFileException _ true)))

(defn- create-directories [^Path path attributes]
  (when-not (try (ensure-directory path attributes)
                 true
                 (catch FileAlreadyExistsException taken (throw taken))
                 (catch IOException _ false))
    (let [absolute (.toAbsolutePath path)
          ^Path base (loop [^Path parent (.getParent absolute)]
                       (if (and parent (missing? parent)) (recur (.getParent parent)) parent))]
      (reduce (fn [^Path parent ^Path name] (doto (.resolve parent name) (ensure-directory attributes)))
              (or base absolute) (.relativize (or base absolute) absolute)))))

(defn- private-unless-given
  "Only its owner may use a temporary file, unless the attributes say otherwise."
  [directory ^String permissions attributes]
  (if (and (linux/local? directory) (not-any? #(= "posix:permissions" (.name ^FileAttribute %)) attributes))
    (into-array FileAttribute
                (conj (vec attributes)
                      (PosixFilePermissions/asFileAttribute (PosixFilePermissions/fromString permissions))))
    attributes))

(defn- create-temporary [create ^Path directory prefix suffix attributes]
  (let [text (str prefix (Long/toUnsignedString (FileCalls/unguessableNumber)) suffix)
        name (.getPath (.getFileSystem directory) text (make-array String 0))
        path (.resolve directory name)]
    (when (.getParent name) (throw (IllegalArgumentException. "Invalid prefix or suffix")))
    (if (try (create path attributes) true (catch FileAlreadyExistsException _ false))
      path
      (recur create directory prefix suffix attributes))))

;; As on the JVM, setting java.io.tmpdir while the program runs does not move it.
(defn- temporary-directory ^Path [] (linux/text->path "/tmp"))

(defn- closing-stream ^Stream [^Closeable source ^long characteristics ^Iterator items]
  (-> (StreamSupport/stream (Spliterators/spliteratorUnknownSize items (int characteristics)) false)
      (.onClose ^Runnable #(try (.close source) (catch IOException failure (throw (UncheckedIOException. failure)))))))

(defn- walk-stream [start max-depth wanted options]
  (let [walker (walking/walker start options max-depth)]
    (closing-stream walker Spliterator/DISTINCT (walking/paths walker wanted))))

(defn- same-provider? [path other] (identical? (provider-of path) (provider-of other)))

(defclass ^:final java.nio.file.Files []
  (^:private new [_])

  ;; Opening
  (^:static ^InputStream newInputStream [^Path path ^OpenOption/1 options]
    (.newInputStream (provider-of path) path options))
  (^:static ^OutputStream newOutputStream [^Path path ^OpenOption/1 options] (contents/output path options))
  (^:static ^SeekableByteChannel newByteChannel [^Path path ^Set options ^FileAttribute/1 attributes]
    (.newByteChannel (provider-of path) path options attributes))
  (^:static ^SeekableByteChannel newByteChannel [^Path path ^OpenOption/1 options]
    (Files/newByteChannel path (option-set options) (no-attributes)))
  (^:static ^BufferedReader newBufferedReader [^Path path] (contents/reader path StandardCharsets/UTF_8))
  (^:static ^BufferedReader newBufferedReader [^Path path ^Charset charset] (contents/reader path charset))
  (^:static ^BufferedWriter newBufferedWriter [^Path path ^OpenOption/1 options]
    (contents/writer path StandardCharsets/UTF_8 options))
  (^:static ^BufferedWriter newBufferedWriter [^Path path ^Charset charset ^OpenOption/1 options]
    (contents/writer path charset options))

  ;; Whole contents
  (^:static ^bytes readAllBytes [^Path path] (contents/read-bytes path))
  (^:static ^String readString [^Path path] (contents/read-text path StandardCharsets/UTF_8))
  (^:static ^String readString [^Path path ^Charset charset] (contents/read-text path charset))
  (^:static ^List readAllLines [^Path path] (contents/read-lines path StandardCharsets/UTF_8))
  (^:static ^List readAllLines [^Path path ^Charset charset] (contents/read-lines path charset))
  (^:static ^Stream lines [^Path path] (Files/lines path StandardCharsets/UTF_8))
  (^:static ^Stream lines [^Path path ^Charset charset]
    (let [in (contents/reader path charset)]
      (closing-stream in (bit-or Spliterator/ORDERED Spliterator/NONNULL)
                      (listing/until-nil
                       #(try (.readLine in) (catch IOException failure (throw (UncheckedIOException. failure))))))))
  (^:static ^Path write [^Path path ^bytes bytes ^OpenOption/1 options] (contents/write-bytes path bytes options))
  (^:static ^Path write [^Path path ^Iterable lines ^OpenOption/1 options]
    (contents/write-lines path lines StandardCharsets/UTF_8 options))
  (^:static ^Path write [^Path path ^Iterable lines ^Charset charset ^OpenOption/1 options]
    (contents/write-lines path lines charset options))
  (^:static ^Path writeString [^Path path ^CharSequence text ^OpenOption/1 options]
    (contents/write-text path text StandardCharsets/UTF_8 options))
  (^:static ^Path writeString [^Path path ^CharSequence text ^Charset charset ^OpenOption/1 options]
    (contents/write-text path text charset options))
  (^:static ^long mismatch [^Path path ^Path other]
    (if (Files/isSameFile path other) -1 (contents/mismatch path other)))
  (^:static ^String probeContentType [^Path path] (content-type path))

  ;; Making and removing
  (^:static ^Path createFile [^Path path ^FileAttribute/1 attributes] (create-file path attributes) path)
  (^:static ^Path createDirectory [^Path path ^FileAttribute/1 attributes] (create-directory path attributes) path)
  (^:static ^Path createDirectories [^Path path ^FileAttribute/1 attributes] (create-directories path attributes) path)
  (^:static ^Path createTempFile [^String prefix ^String suffix ^FileAttribute/1 attributes]
    (Files/createTempFile (temporary-directory) prefix suffix attributes))
  (^:static ^Path createTempFile [^Path directory ^String prefix ^String suffix ^FileAttribute/1 attributes]
    (create-temporary create-file directory prefix (or suffix ".tmp")
                      (private-unless-given directory "rw-------" attributes)))
  (^:static ^Path createTempDirectory [^String prefix ^FileAttribute/1 attributes]
    (Files/createTempDirectory (temporary-directory) prefix attributes))
  (^:static ^Path createTempDirectory [^Path directory ^String prefix ^FileAttribute/1 attributes]
    (create-temporary create-directory directory prefix "" (private-unless-given directory "rwx------" attributes)))
  (^:static ^Path createSymbolicLink [^Path link ^Path target ^FileAttribute/1 attributes]
    (.createSymbolicLink (provider-of link) link target attributes)
    link)
  (^:static ^Path createLink [^Path link ^Path existing] (.createLink (provider-of link) link existing) link)
  (^:static ^Path readSymbolicLink [^Path link] (.readSymbolicLink (provider-of link) link))
  (^:static ^void delete [^Path path] (.delete (provider-of path) path))
  (^:static ^boolean deleteIfExists [^Path path] (.deleteIfExists (provider-of path) path))

  ;; Copying
  (^:static ^Path copy [^Path source ^Path target ^CopyOption/1 options]
    (if (same-provider? source target)
      (.copy (provider-of source) source target options)
      (contents/copy-between-providers source target options))
    target)
  (^:static ^long copy [^InputStream in ^Path target ^CopyOption/1 options] (contents/copy-stream in target options))
  (^:static ^long copy [^Path source ^OutputStream out]
    (Objects/requireNonNull out)
    (with-open [in (contents/input source)] (.transferTo in out)))
  (^:static ^Path move [^Path source ^Path target ^CopyOption/1 options]
    (if (same-provider? source target)
      (.move (provider-of source) source target options)
      (contents/move-between-providers source target options))
    target)

  ;; Questions
  (^:static ^boolean exists [^Path path ^LinkOption/1 options] (.exists (provider-of path) path options))
  (^:static ^boolean notExists [^Path path ^LinkOption/1 options]
    (if (linux/local? path)
      (status/missing? (linux/mode path (follows-links? options)))
      (try (basic-attributes path options) false (catch IOException failure (instance? NoSuchFileException failure)))))
  (^:static ^boolean isDirectory [^Path path ^LinkOption/1 options] (directory? path options))
  (^:static ^boolean isRegularFile [^Path path ^LinkOption/1 options]
    (has-kind? path options status/regular? .isRegularFile))
  (^:static ^boolean isSymbolicLink [^Path path] (has-kind? path (link-options false) status/link? .isSymbolicLink))
  (^:static ^boolean isReadable [^Path path] (allows? path AccessMode/READ))
  (^:static ^boolean isWritable [^Path path] (allows? path AccessMode/WRITE))
  (^:static ^boolean isExecutable [^Path path] (allows? path AccessMode/EXECUTE))
  (^:static ^boolean isHidden [^Path path] (.isHidden (provider-of path) path))
  (^:static ^boolean isSameFile [^Path path ^Path other] (.isSameFile (provider-of path) path other))
  (^:static ^FileStore getFileStore [^Path path] (.getFileStore (provider-of path) path))

  ;; Attributes
  (^:static ^FileAttributeView getFileAttributeView [^Path path ^Class view ^LinkOption/1 options]
    (.getFileAttributeView (provider-of path) path view options))
  (^:static ^BasicFileAttributes readAttributes [^Path path ^Class kind ^LinkOption/1 options]
    (.readAttributes (provider-of path) path kind options))
  (^:static ^Map readAttributes [^Path path ^String names ^LinkOption/1 options]
    (.readAttributes (provider-of path) path names options))
  (^:static getAttribute [^Path path ^String attribute ^LinkOption/1 options]
    (when (or (.contains attribute "*") (.contains attribute ",")) (throw (IllegalArgumentException. attribute)))
    (.get (Files/readAttributes path attribute options) (subs attribute (inc (.indexOf attribute ":")))))
  (^:static ^Path setAttribute [^Path path ^String attribute value ^LinkOption/1 options]
    (.setAttribute (provider-of path) path attribute value options)
    path)
  (^:static ^long size [^Path path] (.size (basic-attributes path (link-options true))))
  (^:static ^FileTime getLastModifiedTime [^Path path ^LinkOption/1 options]
    (.lastModifiedTime (basic-attributes path options)))
  (^:static ^Path setLastModifiedTime [^Path path ^FileTime time]
    (.setTimes ^BasicFileAttributeView (required-view path BasicFileAttributeView (link-options true))
               (Objects/requireNonNull time) nil nil)
    path)
  (^:static ^UserPrincipal getOwner [^Path path ^LinkOption/1 options]
    (.getOwner ^FileOwnerAttributeView (required-view path FileOwnerAttributeView options)))
  (^:static ^Path setOwner [^Path path ^UserPrincipal owner]
    (.setOwner ^FileOwnerAttributeView (required-view path FileOwnerAttributeView (link-options true)) owner)
    path)
  (^:static ^Set getPosixFilePermissions [^Path path ^LinkOption/1 options]
    (.permissions ^PosixFileAttributes (Files/readAttributes path PosixFileAttributes options)))
  (^:static ^Path setPosixFilePermissions [^Path path ^Set permissions]
    (.setPermissions ^PosixFileAttributeView (required-view path PosixFileAttributeView (link-options true))
                     permissions)
    path)

  ;; Directories and trees
  (^:static ^DirectoryStream newDirectoryStream [^Path directory ^DirectoryStream$Filter wanted]
    (.newDirectoryStream (provider-of directory) directory wanted))
  (^:static ^DirectoryStream newDirectoryStream [^Path directory]
    (Files/newDirectoryStream directory (listing/accept-all)))
  (^:static ^DirectoryStream newDirectoryStream [^Path directory ^String glob]
    (let [matcher (.getPathMatcher (.getFileSystem directory) (.concat "glob:" glob))]
      (.newDirectoryStream (provider-of directory) directory
                           (reify DirectoryStream$Filter
                             (accept [_ path] (.matches matcher (.getFileName ^Path path)))))))
  (^:static ^Stream list [^Path directory]
    (let [stream (Files/newDirectoryStream directory)
          entries (.iterator stream)]
      (closing-stream stream Spliterator/DISTINCT
                      (listing/until-nil #(try (when (.hasNext entries) (.next entries))
                                               (catch DirectoryIteratorException failure
                                                 (throw (UncheckedIOException. ^IOException (.getCause failure)))))))))
  (^:static ^Stream walk [^Path start ^FileVisitOption/1 options] (walk-stream start Integer/MAX_VALUE nil options))
  (^:static ^Stream walk [^Path start ^int max-depth ^FileVisitOption/1 options]
    (walk-stream start max-depth nil options))
  (^:static ^Stream find [^Path start ^int max-depth ^BiPredicate wanted ^FileVisitOption/1 options]
    (walk-stream start max-depth (Objects/requireNonNull wanted) options))
  (^:static ^Path walkFileTree [^Path start ^FileVisitor visitor]
    (Files/walkFileTree start #{} Integer/MAX_VALUE visitor))
  (^:static ^Path walkFileTree [^Path start ^Set options ^int max-depth ^FileVisitor visitor]
    (with-open [walker (walking/walker start options max-depth)] (walking/visit-all walker visitor))
    start))
