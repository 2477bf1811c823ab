(ns java.nio.file.zip.file-system
  "A zip or jar file as a file system, and its provider."
  (:require [java.nio.file.contents :as contents]
            [java.nio.file.file-system :refer [input-options note-in-use]]
            [java.nio.file.linux.file-system :as linux]
            [java.nio.file.listing :as listing]
            [java.nio.file.named-attributes :as named]
            [java.nio.file.other-classes :refer [link-options]]
            [java.nio.file.raw-path :as raw]
            [java.nio.file.slash-path :refer [path-in raw-of refuse-foreign system-of]]
            [java.nio.file.zip.archive :as archive]
            [java.nio.file.zip.entry-channel :refer [open-entry]]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.net URI)
           (java.nio.charset Charset)
           (java.nio.file AccessDeniedException AccessMode FileSystem FileSystemAlreadyExistsException
                          FileSystemNotFoundException NoSuchFileException NotDirectoryException LinkOption Path
                          ProviderMismatchException StandardCopyOption)
           (java.nio.file.attribute BasicFileAttributes BasicFileAttributeView)
           (java.nio.file.slash_path SlashFileSystem)
           (java.nio.file.spi FileSystemProvider)
           (java.util Collections Map)
           (java.util.concurrent ConcurrentHashMap)
           (java.util.zip ZipEntry ZipException)))

(defn- unsupported [^String what] (throw (UnsupportedOperationException. (str "A zip file system has no " what))))

(defn- open-archive [^Path location ^Map settings]
  (let [setting #(some-> (.get settings %) str)
        mode (or (setting "accessMode") "readWrite")
        stored? (if-let [method (setting "compressionMethod")]
                  (case (.toUpperCase ^String method)
                    "STORED" true
                    "DEFLATED" false
                    (throw (IllegalArgumentException. "compressionMethod must be STORED or DEFLATED")))
                  (= "true" (setting "noCompression")))]
    (doseq [name ["enablePosixFileAttributes" "releaseVersion" "multi-release"]]
      (when-not (contains? #{nil "false"} (setting name)) (unsupported (str "setting " name))))
    (when-not (#{"readWrite" "readOnly"} mode)
      (throw (IllegalArgumentException. (str "Unknown file system access mode: " mode))))
    (when-not (linux/local? location) (unsupported "way to open a file inside another"))
    (when-not (pos? (linux/mode location true))
      (when-not (and (= "true" (setting "create")) (= mode "readWrite")) (throw (NoSuchFileException. (str location))))
      (archive/create-empty location))
    (try
      (when-not (.isFile (.toFile location)) (throw (UnsupportedOperationException.)))
      (archive/open-archive location (Charset/forName (or (setting "encoding") "UTF-8"))
                            (if stored? ZipEntry/STORED ZipEntry/DEFLATED)
                            (or (= mode "readOnly") (not (linux/allows? location AccessMode/WRITE))))
      (catch ZipException damage
        (throw (if (some #(.endsWith (str location) %) [".zip" ".jar"]) damage (UnsupportedOperationException.)))))))

(defn- split-uri
  "The file and the entry that `jar:FILE!/ENTRY` names. The entry is nil if there is none."
  [^URI uri]
  (when-not (.equalsIgnoreCase "jar" (.getScheme uri)) (throw (IllegalArgumentException. "URI scheme is not 'jar'")))
  (let [both (.getRawSchemeSpecificPart uri)
        mark (.indexOf both "!/")
        file (.getPath (.provider (linux/default-file-system)) (URI. (if (neg? mark) both (subs both 0 mark))))]
    [(.toAbsolutePath file) (when (>= mark 0) (.getPath (URI. (subs both (inc mark)))))]))

(defn- identity-of [^Path file] (when (pos? (linux/mode file true)) (.toRealPath file (link-options true))))

(defn- attributes ^BasicFileAttributes [node]
  (reify BasicFileAttributes
    (lastModifiedTime [_] (:time node))
    (lastAccessTime [_] (:time node))
    (creationTime [_] (:time node))
    (isRegularFile [_] (not (:children node)))
    (isDirectory [_] (some? (:children node)))
    (isSymbolicLink [_] false)
    (isOther [_] false)
    (size [_] (:size node))
    (fileKey [_] nil)))

(defn- basic-view [entries path]
  (reify BasicFileAttributeView
    (name [_] "basic")
    (readAttributes [_] (attributes (archive/node entries path)))
    (setTimes [_ modified _accessed _created] (when modified (archive/set-time entries path modified)))))

(defn- basic-name [attribute]
  (let [[view name] (named/split-name attribute)]
    (if (= view "basic") name (named/unknown-view view))))

(defn- key-of ^String [path] (raw/normalize (raw/child "/" (raw-of path))))

(declare entries-of)

(defclasses
  (defclass ^:final ZipFileSystem [^Path location entries] :extends SlashFileSystem
    (absolute [_ path] (raw/child "/" path))
    (real [_ path _follow?] (doto (raw/normalize (raw/child "/" path)) (->> (archive/node entries))))
    (uri [_ path] (URI. (str "jar:" (.toUri location) "!" (raw/escape (raw/child "/" path)))))
    (watch [_ directory service kinds modifiers] (throw (ProviderMismatchException.)))

    (provider [_] ZipProvider/INSTANCE)
    (close [this]
      (try (archive/close entries) (finally (.remove (.values ZipProvider/BY_FILE) this))))
    (isOpen [_] (archive/open? entries))
    (isReadOnly [_] (archive/read-only? entries))
    (getFileStores [_] (unsupported "file store"))
    (supportedFileAttributeViews [_] (Collections/singleton "basic"))
    (getPath [this start more] (path-in this (raw/parse (.replace (raw/joined-text start more) "\\" "/"))))
    (getUserPrincipalLookupService [_] (unsupported "users"))
    (newWatchService [_] (unsupported "watch service"))
    (toString [_] (str location)))

  (defclass ^:final ZipProvider [] :extends FileSystemProvider
    (def ^ZipProvider INSTANCE (ZipProvider.))
    ;; Those that were opened by a URI.
    (def ^:private ^ConcurrentHashMap BY_FILE (ConcurrentHashMap.))
    (getScheme [_] "jar")
    (^FileSystem newFileSystem [_ ^Path file ^Map settings] (ZipFileSystem. file (open-archive file settings)))
    (^FileSystem newFileSystem [this ^URI uri ^Map settings]
      (let [[^Path file] (split-uri uri)]
        (locking this
          (when (some->> (identity-of file) (.get ZipProvider/BY_FILE)) (throw (FileSystemAlreadyExistsException.)))
          (let [system (.newFileSystem this file settings)]
            (note-in-use this)
            (.put ZipProvider/BY_FILE (identity-of file) system)
            system))))
    (getFileSystem [_ uri]
      (or (some->> (identity-of (first (split-uri uri))) (.get ZipProvider/BY_FILE))
          (throw (FileSystemNotFoundException.))))
    (getPath [this uri]
      (let [entry (or (second (split-uri uri))
                      (throw (IllegalArgumentException.
                              (str "URI: " uri " does not contain path info ex. jar:file:/c:/foo.zip!/BAR"))))]
        (.getPath (.getFileSystem this uri) entry (make-array String 0))))

    (newInputStream [_ path options]
      (input-options options)
      (archive/input (entries-of path) (key-of path)))
    (newByteChannel [_ path options initial-attributes]
      (when (seq initial-attributes) (unsupported "permissions"))
      (open-entry (entries-of path) (key-of path) options))
    (newDirectoryStream [_ directory wanted]
      (listing/directory-stream (or (archive/children (entries-of directory) (key-of directory))
                                    (throw (NotDirectoryException. (str directory))))
                                #(path-in (system-of directory) (raw/child (raw-of directory) %)) wanted))
    (createDirectory [_ directory initial-attributes]
      (when (seq initial-attributes) (unsupported "permissions"))
      (archive/create-directory (entries-of directory) (key-of directory)))
    (delete [_ path] (archive/delete (entries-of path) (key-of path)))
    (copy [this source target options]
      (when-not (.isSameFile this source target) (contents/copy-between-providers source target options)))
    (move [this source target options]
      (when-not (.isSameFile this source target)
        (archive/check-removable (entries-of source) (key-of source))
        (contents/move-between-providers source target (remove #{StandardCopyOption/ATOMIC_MOVE} options))))

    (isSameFile [_ path other]
      (and (instance? ZipFileSystem (system-of other)) (identical? (entries-of path) (entries-of other))
           (= (key-of path) (key-of other))))
    (isHidden [_ path] (entries-of path) false)
    (getFileStore [_ path] (unsupported "file store"))
    (checkAccess [_ path modes]
      (archive/node (entries-of path) (key-of path))
      (when (some (hash-set AccessMode/EXECUTE (when (archive/read-only? (entries-of path)) AccessMode/WRITE))
                  modes)
        (throw (AccessDeniedException. (str path)))))
    (getFileAttributeView [_ path view _options]
      (when (identical? view BasicFileAttributeView) (basic-view (entries-of path) (key-of path))))
    (^BasicFileAttributes readAttributes [_ ^Path path ^Class kind ^LinkOption/1 _options]
      (when-not (identical? kind BasicFileAttributes) (unsupported (.getSimpleName kind)))
      (attributes (archive/node (entries-of path) (key-of path))))
    (^Map readAttributes [this ^Path path ^String names ^LinkOption/1 options]
      (let [all (.readAttributes this path BasicFileAttributes options)]
        (named/select (named/basic-names) (basic-name names) #(named/basic-value all %))))
    (setAttribute [_ path attribute value _options]
      (named/set-basic (basic-view (entries-of path) (key-of path)) "basic" (basic-name attribute)
                       value))))

(defn- entries-of [path]
  (let [system (system-of path)]
    (if (instance? ZipFileSystem system) (.-entries ^ZipFileSystem system) (refuse-foreign path))))

(defn zip-provider [] ZipProvider/INSTANCE)
