(ns java.io.file-descriptor
  "The handle by which streams share an open file."
  (:require [kiln.class :refer [defclass]])
  (:import (java.io IOException SyncFailedException)
           (kiln.lang OpenFiles)))

(defclass ^:final java.io.FileDescriptor [file]
  (new [_])
  (^:private new [_ file])
  (def ^FileDescriptor in (FileDescriptor. (OpenFiles/standard 0)))
  (def ^FileDescriptor out (FileDescriptor. (OpenFiles/standard 1)))
  (def ^FileDescriptor err (FileDescriptor. (OpenFiles/standard 2)))
  (^boolean valid [_] (and (some? file) (OpenFiles/isOpen file)))
  (^void sync [this]
    (when-not (and (.valid this) (try (OpenFiles/sync file true) true (catch IOException _ false)))
      (throw (SyncFailedException. "sync failed")))))

(defn descriptor-of ^FileDescriptor [file] (OpenFiles/rememberDescriptor file (FileDescriptor. file)))

(defn stream-on
  "A FileInputStream or a FileOutputStream."
  [^FileDescriptor descriptor output?]
  (doto (OpenFiles/share (.-file descriptor) (boolean output?))
    (OpenFiles/rememberDescriptor descriptor)))
