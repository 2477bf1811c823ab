(ns java.nio.file.linux.errors
  "Turns the errno of a call on raw paths into the JVM's exception."
  (:require [java.nio.file.raw-path :as raw])
  (:import (java.nio.file AccessDeniedException FileAlreadyExistsException FileSystemException NoSuchFileException)
           (kiln.lang FileCalls)))

;; These are the same on both targets.
(def ^:const ENOENT 2)
(def ^:const ENXIO 6)
(def ^:const EACCES 13)
(def ^:const EEXIST 17)
(def ^:const EXDEV 18)
(def ^:const ENOTDIR 20)
(def ^:const EISDIR 21)
(def ^:const EINVAL 22)
(def ^:const ENOSPC 28)
(def ^:const ENOTEMPTY 39)
(def ^:const ELOOP 40)
(def ^:const ENODATA 61)
(def ^:const ENOTSUP 95)

(defn fail
  ([errno path] (fail errno path nil))
  ([errno path other-path]
   (let [file (raw/text path)
         other (raw/text other-path)
         reason (FileCalls/errorText (long errno))]
     (throw (condp == errno
              ENOENT (NoSuchFileException. file other nil)
              EACCES (AccessDeniedException. file other nil)
              EEXIST (FileAlreadyExistsException. file other nil)
              ELOOP (FileSystemException. file other (str reason " or unable to access attributes of symbolic link"))
              (FileSystemException. file other reason))))))

(defn check
  "For a call that gives only an errno."
  ([^long errno path] (when-not (zero? errno) (fail errno path)))
  ([^long errno path other-path] (when-not (zero? errno) (fail errno path other-path))))

(defn failed?
  "For a call that gives a result or else an errno."
  [result]
  (instance? Long result))

(defn checked [result path] (if (failed? result) (fail result path) result))
