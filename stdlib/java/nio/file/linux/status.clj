(ns java.nio.file.linux.status
  "What the system knows of a file, and the calls that change it."
  (:require [java.nio.file.attribute.other-classes :refer [mode->permissions]]
            [java.nio.file.linux.errors :as errors :refer [check]]
            [java.nio.file.linux.principals :as principals]
            [kiln.class :refer [defclass]])
  (:import (java.nio.file.attribute FileTime PosixFileAttributes)
           (java.time Instant)
           (java.util.concurrent TimeUnit)
           (kiln.lang FileCalls)))

(defmacro field
  "A number in the result of FileCalls/status. Each time is in seconds, and its nanoseconds follow."
  [numbers name]
  (let [order [:mode :size :dev :ino :rdev :nlink :uid :gid :modified nil :accessed nil :changed nil :created]
        index ((zipmap order (range)) name)
        array (with-meta (gensym) {:tag 'longs})]
    `(let [~array ~numbers]
       ~(if (#{:modified :accessed :changed :created} name)
          `(file-time (aget ~array ~index) (aget ~array ~(inc index)))
          `(aget ~array ~index)))))

(defn file-time ^FileTime [^long seconds ^long nanos]
  (if (< -9000000000 seconds 9000000000)
    (FileTime/from (+ (* seconds 1000000000) nanos) TimeUnit/NANOSECONDS)
    (FileTime/from (Instant/ofEpochSecond seconds nanos))))

;; These take a mode, or the negated errno that FileCalls/mode may give.
(defn- of-kind? [^long mode ^long kind] (and (pos? mode) (== kind (bit-and mode 0170000))))
(defn regular? [^long mode] (of-kind? mode 0100000))
(defn directory? [^long mode] (of-kind? mode 0040000))
(defn link? [^long mode] (of-kind? mode 0120000))
(defn missing? [^long mode] (or (== mode (- errors/ENOENT)) (== mode (- errors/ENOTDIR))))

(defclass ^:final FileKey [^long device ^long inode]
  (equals [_ other]
    (and (instance? FileKey other) (== device (.-device ^FileKey other)) (== inode (.-inode ^FileKey other))))
  (hashCode [_] (unchecked-add-int (Long/hashCode device) (Long/hashCode inode)))
  (toString [_] (str "(dev=" (Long/toHexString device) ",ino=" inode ")")))

(defn file-key [numbers] (FileKey. (field numbers :dev) (field numbers :ino)))

(defclass ^:final Attributes [numbers]
  PosixFileAttributes
  (lastModifiedTime [_] (field numbers :modified))
  (lastAccessTime [_] (field numbers :accessed))
  (creationTime [_] (field numbers :created))
  (isRegularFile [_] (regular? (field numbers :mode)))
  (isDirectory [_] (directory? (field numbers :mode)))
  (isSymbolicLink [_] (link? (field numbers :mode)))
  (isOther [_] (let [mode (field numbers :mode)] (not (or (regular? mode) (directory? mode) (link? mode)))))
  (size [_] (field numbers :size))
  (fileKey [_] (file-key numbers))
  (owner [_] (principals/user (field numbers :uid)))
  (group [_] (principals/group (field numbers :gid)))
  (permissions [_] (mode->permissions (field numbers :mode))))

(defn- fail-to-find [errno path] (errors/fail (if (== errno errors/ENOTDIR) errors/ENOENT errno) path))

(defn check-access [path ^long modes]
  (let [errno (FileCalls/access path modes)]
    (when-not (zero? errno) (fail-to-find errno path))))

(defn read-status [path follow?]
  (let [numbers (FileCalls/status path (boolean follow?))]
    (if (errors/failed? numbers) (fail-to-find numbers path) numbers)))

(defn status-if-any [path follow?]
  (let [numbers (FileCalls/status path (boolean follow?))]
    (when-not (errors/failed? numbers) numbers)))

(defn attributes ^PosixFileAttributes [numbers] (Attributes. numbers))

(defn refuse-link
  "A link has no mode and no extended attributes of its own."
  [path follow?]
  (when (and (not follow?) (link? (FileCalls/mode path false)))
    (errors/fail errors/ELOOP path)))

(defn set-mode [path follow? ^long mode]
  (refuse-link path follow?)
  (check (FileCalls/setMode path mode) path))

(defn set-owners [path follow? ^long user ^long group]
  (check (FileCalls/setOwners path user group (boolean follow?)) path))

(defn set-times
  "A time that is nil stays as it is."
  [path follow? ^FileTime modified ^FileTime accessed]
  (let [seconds (fn ^long [^FileTime time] (if time (.getEpochSecond (.toInstant time)) 0))
        nanos (fn ^long [^FileTime time] (if time (.getNano (.toInstant time)) -1))]
    (when (or modified accessed)
      (check (FileCalls/setTimes path (seconds accessed) (nanos accessed) (seconds modified) (nanos modified)
                                 (boolean follow?))
             path))))
