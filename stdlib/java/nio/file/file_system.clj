(ns java.nio.file.file-system
  "FileSystem and FileSystemProvider, which name each other."
  (:require [java.nio.channels.file-lock]
            [java.nio.file.other-classes :refer [follows-links?]]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io Closeable InputStream IOException OutputStream)
           (java.net URI)
           (java.nio.channels AsynchronousFileChannel Channels FileChannel SeekableByteChannel)
           (java.nio.file AccessMode CopyOption DirectoryStream DirectoryStream$Filter FileStore LinkOption
                          NoSuchFileException OpenOption Path PathMatcher StandardOpenOption WatchService)
           (java.nio.file.attribute BasicFileAttributes FileAttribute FileAttributeView UserPrincipalLookupService)
           (java.util Arrays HashSet Map Set)
           (java.util.concurrent ExecutorService)))

(defn option-set ^Set [^objects options] (HashSet. (Arrays/asList options)))
(defn no-attributes ^FileAttribute/1 [] (make-array FileAttribute 0))

(defn input-options [^objects options]
  (dotimes [i (alength options)]
    (let [option (aget options i)]
      (when (or (identical? option StandardOpenOption/APPEND) (identical? option StandardOpenOption/WRITE))
        (throw (UnsupportedOperationException. (str "'" option "' not allowed"))))))
  (vec options))

(defn output-options [^objects options]
  (when (some #(identical? % StandardOpenOption/READ) options) (throw (IllegalArgumentException. "READ not allowed")))
  (conj (if (zero? (alength options)) [StandardOpenOption/CREATE StandardOpenOption/TRUNCATE_EXISTING] (vec options))
        StandardOpenOption/WRITE))

(defn- unsupported [] (throw (UnsupportedOperationException.)))

(defclasses
  (defclass ^:abstract java.nio.file.FileSystem []
    Closeable
    (^:abstract ^FileSystemProvider provider [this])
    (^:abstract ^void close [this])
    (^:abstract ^boolean isOpen [this])
    (^:abstract ^boolean isReadOnly [this])
    (^:abstract ^String getSeparator [this])
    (^:abstract ^Iterable getRootDirectories [this])
    (^:abstract ^Iterable getFileStores [this])
    (^:abstract ^Set supportedFileAttributeViews [this])
    (^:abstract ^Path getPath [this ^String start ^String/1 more])
    (^:abstract ^PathMatcher getPathMatcher [this ^String syntax-and-pattern])
    (^:abstract ^UserPrincipalLookupService getUserPrincipalLookupService [this])
    (^:abstract ^WatchService newWatchService [this]))

  (defclass ^:abstract java.nio.file.spi.FileSystemProvider []
    (^:abstract ^String getScheme [this])
    (^:abstract ^FileSystem newFileSystem [this ^URI uri ^Map settings])
    (^FileSystem newFileSystem [_ ^Path path ^Map settings] (unsupported))
    (^:abstract ^FileSystem getFileSystem [this ^URI uri])
    (^:abstract ^Path getPath [this ^URI uri])

    (^:abstract ^SeekableByteChannel newByteChannel [this ^Path path ^Set options ^FileAttribute/1 attributes])
    (^InputStream newInputStream [this ^Path path ^OpenOption/1 options]
      (Channels/newInputStream (.newByteChannel this path (set (input-options options)) (no-attributes))))
    (^OutputStream newOutputStream [this ^Path path ^OpenOption/1 options]
      (Channels/newOutputStream (.newByteChannel this path (set (output-options options)) (no-attributes))))
    (^FileChannel newFileChannel [_ ^Path path ^Set options ^FileAttribute/1 attributes] (unsupported))
    (^AsynchronousFileChannel newAsynchronousFileChannel
      [_ ^Path path ^Set options ^ExecutorService executor ^FileAttribute/1 attributes]
      (unsupported))
    (^:abstract ^DirectoryStream newDirectoryStream [this ^Path directory ^DirectoryStream$Filter wanted])

    (^:abstract ^void createDirectory [this ^Path directory ^FileAttribute/1 attributes])
    (^void createSymbolicLink [_ ^Path link ^Path target ^FileAttribute/1 attributes] (unsupported))
    (^void createLink [_ ^Path link ^Path existing] (unsupported))
    (^Path readSymbolicLink [_ ^Path link] (unsupported))
    (^:abstract ^void delete [this ^Path path])
    (^boolean deleteIfExists [this ^Path path] (try (.delete this path) true (catch NoSuchFileException _ false)))
    (^:abstract ^void copy [this ^Path source ^Path target ^CopyOption/1 options])
    (^:abstract ^void move [this ^Path source ^Path target ^CopyOption/1 options])

    (^:abstract ^boolean isSameFile [this ^Path path ^Path other])
    (^:abstract ^boolean isHidden [this ^Path path])
    (^:abstract ^FileStore getFileStore [this ^Path path])
    (^:abstract ^void checkAccess [this ^Path path ^AccessMode/1 modes])
    (^boolean exists [this ^Path path ^LinkOption/1 options]
      (try (if (follows-links? options)
             (.checkAccess this path (make-array AccessMode 0))
             (.readAttributes this path BasicFileAttributes options))
           true
           (catch IOException _ false)))

    (^:abstract ^FileAttributeView getFileAttributeView [this ^Path path ^Class view ^LinkOption/1 options])
    (^:abstract ^BasicFileAttributes readAttributes [this ^Path path ^Class kind ^LinkOption/1 options])
    (^:abstract ^Map readAttributes [this ^Path path ^String names ^LinkOption/1 options])
    (^BasicFileAttributes readAttributesIfExists [this ^Path path ^Class kind ^LinkOption/1 options]
      (try (.readAttributes this path kind options) (catch NoSuchFileException _ nil)))
    (^:abstract ^void setAttribute [this ^Path path ^String attribute value ^LinkOption/1 options])))

(defn provider-of ^FileSystemProvider [^Path path] (.provider (.getFileSystem path)))

;; A URI gives a path only in a file system that is open. So Path/of asks just the providers that have opened one,
;; and does not link the others.
(defclass ^:final Providers []
  (def IN_USE (atom #{})))

(defn note-in-use [provider] (swap! Providers/IN_USE conj provider))

(defn with-scheme ^FileSystemProvider [^String scheme providers]
  (some (fn [^FileSystemProvider provider] (when (.equalsIgnoreCase scheme (.getScheme provider)) provider)) providers))

(defn provider-in-use [scheme] (with-scheme scheme @Providers/IN_USE))
