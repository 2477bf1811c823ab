(ns java.nio.file.other-classes
  "The options of java.nio.file, and its other small classes."
  (:require [kiln.class :refer [defclass defenum]])
  (:import (java.io IOException)
           (java.nio.file CopyOption FileVisitor OpenOption Path WatchEvent$Kind)
           (java.nio.file.attribute BasicFileAttributes FileStoreAttributeView)
           (java.util Objects)))

(defenum java.nio.file.AccessMode [READ WRITE EXECUTE])
(defenum java.nio.file.FileVisitOption [FOLLOW_LINKS])
(defenum java.nio.file.FileVisitResult [CONTINUE TERMINATE SKIP_SUBTREE SKIP_SIBLINGS])
(defenum java.nio.file.LinkOption [NOFOLLOW_LINKS] OpenOption CopyOption)
(defenum java.nio.file.StandardCopyOption [REPLACE_EXISTING COPY_ATTRIBUTES ATOMIC_MOVE] CopyOption)
(defenum java.nio.file.StandardOpenOption
  [READ WRITE APPEND TRUNCATE_EXISTING CREATE CREATE_NEW DELETE_ON_CLOSE SPARSE SYNC DSYNC]
  OpenOption)

(defn follows-links?
  "Whether an array of LinkOptions leaves links to be followed."
  [^objects options]
  (dotimes [i (alength options)] (Objects/requireNonNull (aget options i)))
  (zero? (alength options)))

(defn link-options ^LinkOption/1 [follow?]
  (if follow? (make-array LinkOption 0) (LinkOption/values)))

(defclass ^:final EventKind [^String label ^Class context-class]
  WatchEvent$Kind
  (name [_] label)
  (type [_] context-class)
  (toString [_] label))

(defclass ^:final java.nio.file.StandardWatchEventKinds []
  (^:private new [_])
  (def ^WatchEvent$Kind ENTRY_CREATE (EventKind. "ENTRY_CREATE" Path))
  (def ^WatchEvent$Kind ENTRY_DELETE (EventKind. "ENTRY_DELETE" Path))
  (def ^WatchEvent$Kind ENTRY_MODIFY (EventKind. "ENTRY_MODIFY" Path))
  (def ^WatchEvent$Kind OVERFLOW (EventKind. "OVERFLOW" Object)))

(defn- go-on [path attributes]
  (Objects/requireNonNull path)
  (Objects/requireNonNull attributes)
  FileVisitResult/CONTINUE)

(defclass java.nio.file.SimpleFileVisitor []
  FileVisitor
  (^FileVisitResult preVisitDirectory [_ directory ^BasicFileAttributes attributes] (go-on directory attributes))
  (^FileVisitResult visitFile [_ file ^BasicFileAttributes attributes] (go-on file attributes))
  (^FileVisitResult visitFileFailed [_ file ^IOException failure]
    (Objects/requireNonNull file)
    (throw failure))
  (^FileVisitResult postVisitDirectory [_ directory ^IOException failure]
    (Objects/requireNonNull directory)
    (if failure (throw failure) FileVisitResult/CONTINUE)))

(defclass ^:abstract java.nio.file.FileStore []
  (^:abstract ^String name [this])
  (^:abstract ^String type [this])
  (^:abstract ^boolean isReadOnly [this])
  (^:abstract ^long getTotalSpace [this])
  (^:abstract ^long getUsableSpace [this])
  (^:abstract ^long getUnallocatedSpace [this])
  (^long getBlockSize [_] (throw (UnsupportedOperationException.)))
  (^:abstract ^boolean supportsFileAttributeView [this ^Class view])
  (^:abstract ^boolean supportsFileAttributeView [this ^String view])
  (^:abstract ^FileStoreAttributeView getFileStoreAttributeView [this ^Class view])
  (^:abstract getAttribute [this ^String attribute]))
