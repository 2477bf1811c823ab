(ns java.nio.file.linux.stores
  "The file stores, which are the mounts that /proc lists."
  (:require [java.nio.file.linux.errors :as errors :refer [checked]]
            [java.nio.file.raw-path :as raw]
            [java.nio.file.linux.status :as status]
            [java.nio.file.linux.views :as views]
            [kiln.class :refer [defclass]])
  (:import (java.io FileInputStream IOException)
           (java.nio.file FileStore)
           (java.util Objects)
           (kiln.lang FileCalls)))

(defn- space
  "The bytes in the blocks that FileCalls/space counts at `index`."
  ^long [path ^long index]
  (let [^longs numbers (checked (FileCalls/space path) path)]
    (long (min Long/MAX_VALUE (*' (aget numbers 0) (aget numbers index))))))

;; `path` is any file in the store.
(defclass ^:final Mount [^String path ^String source ^String directory ^String kind ^String options] :extends FileStore
  (name [_] (raw/text source))
  (type [_] kind)
  (isReadOnly [_] (.contains (str "," options ",") ",ro,"))
  (getBlockSize [_] (aget ^longs (checked (FileCalls/space path) path) 0))
  (getTotalSpace [_] (space path 1))
  (getUsableSpace [_] (space path 2))
  (getUnallocatedSpace [_] (space path 3))
  (^boolean supportsFileAttributeView [this ^Class view]
    (if-let [name (views/view-name view)] (.supportsFileAttributeView this ^String name) false))
  (^boolean supportsFileAttributeView [_ ^String view]
    (case (Objects/requireNonNull view)
      ("basic" "posix" "unix" "owner") true
      ("user" "dos") (let [result (FileCalls/getAttribute path "user.java")]
                       (or (string? result) (= result errors/ENODATA)))
      false))
  (getFileStoreAttributeView [_ view] (Objects/requireNonNull view) nil)
  (getAttribute [this attribute]
    (case (Objects/requireNonNull attribute)
      "totalSpace" (.getTotalSpace this)
      "usableSpace" (.getUsableSpace this)
      "unallocatedSpace" (.getUnallocatedSpace this)
      (throw (UnsupportedOperationException. (str "'" attribute "' not recognized")))))
  (equals [_ other]
    (and (instance? Mount other) (= directory (.-directory ^Mount other)) (= source (.-source ^Mount other))))
  (hashCode [_] (.hashCode directory))
  (toString [_] (raw/text (str directory " (" source ")"))))

(defn- unescape [^String text]
  (-> text (.replace "\\040" " ") (.replace "\\011" "\t") (.replace "\\012" "\n") (.replace "\\134" "\\")))

(defn- mount-table
  "The source, directory, kind and options of each mount."
  []
  (let [table (with-open [in (FileInputStream. "/proc/self/mounts")] (raw/from-bytes (.readAllBytes in)))]
    (for [^String line (.split table "\n")] (mapv unescape (.split line " ")))))

(defn all-stores []
  (try (into [] (for [[source directory kind options] (mount-table) :when (status/status-if-any directory true)]
                  (Mount. directory source directory kind options)))
       (catch IOException _ [])))

(defn store-of [path]
  (let [real (checked (FileCalls/realPath path) path)
        ;; A later mount hides those at or under its directory.
        [source directory kind options] (last (filter #(raw/starts-with? real (second %)) (mount-table)))]
    (when-not directory (throw (IOException. "Mount point not found")))
    (Mount. real source directory kind options)))
