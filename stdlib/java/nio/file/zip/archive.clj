(ns java.nio.file.zip.archive
  "The entries of a zip file as a tree, by absolute raw path. Changes stay in memory until it is closed."
  (:require [java.nio.file.contents :as contents]
            [java.nio.file.linux.operations :as operations]
            [java.nio.file.linux.status :as status]
            [java.nio.file.raw-path :as raw]
            [java.nio.file.slash-path :refer [raw-of]]
            [kiln.class :refer [defclass]])
  (:import (java.io BufferedOutputStream ByteArrayInputStream InputStream OutputStream)
           (java.nio.charset Charset)
           (java.nio.file ClosedFileSystemException DirectoryNotEmptyException FileAlreadyExistsException
                          NoSuchFileException Path ReadOnlyFileSystemException StandardCopyOption)
           (java.nio.file.attribute FileTime)
           (java.util LinkedHashMap LinkedHashSet)
           (java.util.zip CRC32 ZipEntry ZipException ZipFile ZipOutputStream)
           (kiln.lang FileCalls)))

;; A node is a map with a :time, a :size and a :method, and its :bytes or else its :entry in the file as it was
;; opened. A directory has :children, and is :implied? if the file has no entry for it.
(defclass ^:final Archive [^Path location ^Charset charset method ^boolean read-only? ^ZipFile source
                           ^LinkedHashMap nodes ^:volatile-mutable ^boolean changed?
                           ^:volatile-mutable ^boolean closed?]
  (^:private ^void noteChange [_] (set! changed? true))
  (^:private ^void noteClose [_] (set! closed? true)))

(defn now [] (FileTime/fromMillis (System/currentTimeMillis)))
(defn- directory-node [time]
  {:time time, :size 0, :method ZipEntry/STORED, :bytes (byte-array 0), :children (LinkedHashSet.)})

(defn- put-node [^LinkedHashMap nodes path node]
  (.put nodes path node)
  (loop [path path]
    (when-let [parent (raw/parent path)]
      (.putIfAbsent nodes parent (assoc (directory-node (:time node)) :implied? true))
      (when (.add ^LinkedHashSet (or (:children (.get nodes parent))
                                     (throw (ZipException. (str (raw/text parent) " is both a file and a directory"))))
                  (raw/file-name path))
        (recur parent)))))

(defn- index [^ZipFile source]
  (let [nodes (doto (LinkedHashMap.) (.put "/" (assoc (directory-node (now)) :implied? true)))]
    (doseq [^ZipEntry entry (enumeration-seq (.entries source))
            :let [names (raw/names (raw/encode (.getName entry)))
                  path (raw/from-names true names)
                  time (.getLastModifiedTime entry)]]
      (when (some #{"." ".."} names)
        (throw (ZipException. (str "An entry has . or .. in its name: " (.getName entry)))))
      (put-node nodes path (if (.isDirectory entry)
                             (merge (directory-node time) (select-keys (.get nodes path) [:children]))
                             {:time time, :size (.getSize entry), :method (.getMethod entry), :entry entry})))
    nodes))

(defn create-empty [location]
  (.close (ZipOutputStream. (contents/output location (contents/no-options)))))

(defn open-archive [^Path location ^Charset charset method read-only?]
  (let [source (ZipFile. (.toFile location) charset)]
    (try (Archive. location charset method (boolean read-only?) source (index source) false false)
         (catch Throwable failure
           (.close source)
           (throw failure)))))

(defn open? [^Archive archive] (not (.-closed? archive)))
(defn read-only? [^Archive archive] (.-read-only? archive))
(defn check-writable [archive] (when (read-only? archive) (throw (ReadOnlyFileSystemException.))))

(defn find-node [^Archive archive path]
  (locking archive
    (when (.-closed? archive) (throw (ClosedFileSystemException.)))
    (.get (.-nodes archive) path)))

(defn node [archive path] (or (find-node archive path) (throw (NoSuchFileException. (raw/text path)))))

(defn children
  "The names in a directory, or nil for anything else."
  [archive path]
  (locking archive (some-> ^LinkedHashSet (:children (find-node archive path)) .toArray)))

(defn- node-input ^InputStream [^Archive archive node]
  (if-let [bytes (:bytes node)] (ByteArrayInputStream. bytes) (.getInputStream (.-source archive) (:entry node))))

(defn input ^InputStream [archive path]
  (let [found (node archive path)]
    (when (:children found) (throw (NoSuchFileException. (raw/text path) nil "is a directory")))
    (node-input archive found)))

(defn check-parent [archive path]
  (when-let [parent (raw/parent path)]
    (when-not (:children (find-node archive parent)) (throw (NoSuchFileException. (raw/text parent))))))

(defn- store [^Archive archive path node]
  (check-writable archive)
  (check-parent archive path)
  (put-node (.-nodes archive) path node)
  (.noteChange archive))

(defn write-file [^Archive archive path ^bytes bytes]
  (locking archive
    (when (:children (find-node archive path)) (throw (FileAlreadyExistsException. (raw/text path))))
    (store archive path {:time (now), :size (alength bytes), :method (.-method archive), :bytes bytes})))

(defn create-directory [archive path]
  (locking archive
    (when (find-node archive path) (throw (FileAlreadyExistsException. (raw/text path))))
    (store archive path (directory-node (now)))))

(defn set-time [archive path time]
  (locking archive (store archive path (assoc (node archive path) :time time :implied? false))))

(defn check-removable [archive path]
  (check-writable archive)
  (when (= path "/") (throw (ZipException. "The root directory cannot be deleted")))
  (when (seq (:children (node archive path))) (throw (DirectoryNotEmptyException. (raw/text path)))))

(defn delete [^Archive archive path]
  (locking archive
    (check-removable archive path)
    (.remove (.-nodes archive) path)
    (.remove ^LinkedHashSet (:children (node archive (raw/parent path))) (raw/file-name path))
    (.noteChange archive)))

(defn- new-entry ^ZipEntry [path node]
  (let [entry (doto (ZipEntry. (str (raw/text (subs path 1)) (when (:children node) "/")))
                (.setLastModifiedTime (:time node)))]
    (when (= ZipEntry/STORED (:method node))
      (doto entry
        (.setMethod ZipEntry/STORED)
        (.setSize (:size node))
        (.setCrc (if-let [^bytes bytes (:bytes node)]
                   (.getValue (doto (CRC32.) (.update bytes)))
                   (.getCrc ^ZipEntry (:entry node))))))
    entry))

(defn- save
  "Writes a new file beside the old one, which a failure therefore leaves as it was."
  [^Archive archive]
  (let [location (operations/real-path (raw-of (.-location archive)) true)
        draft (raw/child (raw/parent location) (str "zipfstmp" (Long/toUnsignedString (FileCalls/unguessableNumber))))
        ^OutputStream file (operations/open-file draft "wcx" 0600)]
    (try
      (with-open [file file
                  out (ZipOutputStream. (BufferedOutputStream. file) (.-charset archive))]
        (doseq [[path node] (.-nodes archive) :when (not (or (:implied? node) (= path "/")))]
          (.putNextEntry out (new-entry path node))
          (with-open [in (node-input archive node)] (.transferTo in out))))
      (status/set-mode draft true (bit-and 0777 (status/field (status/read-status location true) :mode)))
      (operations/move draft location [StandardCopyOption/ATOMIC_MOVE])
      (finally (operations/delete draft false)))))

(defn close [^Archive archive]
  (locking archive
    (when (open? archive)
      (.noteClose archive)
      (with-open [_ (.-source archive)]
        (when (.-changed? archive) (save archive))))))
