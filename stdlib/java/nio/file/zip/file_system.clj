(ns java.nio.file.zip.file-system
  "A zip or jar file as a file system, with its provider and its paths."
  (:require [java.nio.file.contents :as contents]
            [java.nio.file.file-system :refer [input-options note-in-use]]
            [java.nio.file.glob :as glob]
            [java.nio.file.linux.file-system :as linux]
            [java.nio.file.listing :as listing]
            [java.nio.file.named-attributes :as named]
            [java.nio.file.other-classes :refer [link-options]]
            [java.nio.file.raw-path :as raw]
            [java.nio.file.slash-path :refer [raw-of]]
            [java.nio.file.zip.archive :as archive]
            [java.nio.file.zip.entry-channel :refer [open-entry]]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.net URI)
           (java.nio.charset Charset)
           (java.nio.file AccessDeniedException AccessMode FileSystem FileSystemAlreadyExistsException
                          FileSystemNotFoundException NoSuchFileException NotDirectoryException LinkOption Path
                          ProviderMismatchException StandardCopyOption WatchEvent$Kind WatchEvent$Modifier WatchKey
                          WatchService)
           (java.nio.file.attribute BasicFileAttributes BasicFileAttributeView)
           (java.nio.file.slash_path SlashPath)
           (java.nio.file.spi FileSystemProvider)
           (java.util Collections Map Objects)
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

(defclasses
  (defclass ^:final ZipPath [^ZipFileSystem system] :extends SlashPath
    (new [_ ^ZipFileSystem system ^String text] (super/new text))
    (^:private ^:static ^ZipPath check [path]
      (if (instance? ZipPath (Objects/requireNonNull path)) path (throw (ProviderMismatchException.))))
    (^:private ^:static entriesOf [path] (.-entries (.-system (ZipPath/check path))))
    (^:private ^:static ^String keyOf [path] (raw/normalize (raw/child "/" (raw-of (ZipPath/check path)))))
    (withRaw [_ text] (ZipPath. system text))
    (getFileSystem [_] system)
    (toAbsolutePath [this] (ZipPath. system (raw/child "/" (raw-of this))))
    (toRealPath [this _] (ZipPath. system (doto (ZipPath/keyOf this) (->> (archive/node (.-entries system))))))
    (toUri [this] (URI. (str "jar:" (.toUri (.-location system)) "!" (raw/escape (raw/child "/" (raw-of this))))))
    (^WatchKey register [_ ^WatchService service ^WatchEvent$Kind/1 kinds ^WatchEvent$Modifier/1 modifiers]
      (throw (ProviderMismatchException.))))

  (defclass ^:final ZipFileSystem [^Path location entries] :extends FileSystem
    (provider [_] ZipProvider/INSTANCE)
    (close [this]
      (try (archive/close entries) (finally (.remove (.values ZipProvider/BY_FILE) this))))
    (isOpen [_] (archive/open? entries))
    (isReadOnly [_] (archive/read-only? entries))
    (getSeparator [_] "/")
    (getRootDirectories [this] (Collections/singletonList (ZipPath. this "/")))
    (getFileStores [_] (unsupported "file store"))
    (supportedFileAttributeViews [_] (Collections/singleton "basic"))
    (getPath [this start more] (ZipPath. this (raw/parse (.replace (raw/joined-text start more) "\\" "/"))))
    (getPathMatcher [_ syntax-and-pattern] (glob/path-matcher syntax-and-pattern))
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
      (archive/input (ZipPath/entriesOf path) (ZipPath/keyOf path)))
    (newByteChannel [_ path options initial-attributes]
      (when (seq initial-attributes) (unsupported "permissions"))
      (open-entry (ZipPath/entriesOf path) (ZipPath/keyOf path) options))
    (newDirectoryStream [_ directory wanted]
      (listing/directory-stream (or (archive/children (ZipPath/entriesOf directory) (ZipPath/keyOf directory))
                                    (throw (NotDirectoryException. (str directory))))
                                #(.withRaw ^ZipPath directory (raw/child (raw-of directory) %)) wanted))
    (createDirectory [_ directory initial-attributes]
      (when (seq initial-attributes) (unsupported "permissions"))
      (archive/create-directory (ZipPath/entriesOf directory) (ZipPath/keyOf directory)))
    (delete [_ path] (archive/delete (ZipPath/entriesOf path) (ZipPath/keyOf path)))
    (copy [this source target options]
      (when-not (.isSameFile this source target) (contents/copy-between-providers source target options)))
    (move [this source target options]
      (when-not (.isSameFile this source target)
        (archive/check-removable (ZipPath/entriesOf source) (ZipPath/keyOf source))
        (contents/move-between-providers source target (remove #{StandardCopyOption/ATOMIC_MOVE} options))))

    (isSameFile [_ path other]
      (and (instance? ZipPath other) (identical? (ZipPath/entriesOf path) (ZipPath/entriesOf other))
           (= (ZipPath/keyOf path) (ZipPath/keyOf other))))
    (isHidden [_ path] (ZipPath/check path) false)
    (getFileStore [_ path] (unsupported "file store"))
    (checkAccess [_ path modes]
      (archive/node (ZipPath/entriesOf path) (ZipPath/keyOf path))
      (when (some (hash-set AccessMode/EXECUTE (when (archive/read-only? (ZipPath/entriesOf path)) AccessMode/WRITE))
                  modes)
        (throw (AccessDeniedException. (str path)))))
    (getFileAttributeView [_ path view _options]
      (when (identical? view BasicFileAttributeView) (basic-view (ZipPath/entriesOf path) (ZipPath/keyOf path))))
    (^BasicFileAttributes readAttributes [_ ^Path path ^Class kind ^LinkOption/1 _options]
      (when-not (identical? kind BasicFileAttributes) (unsupported (.getSimpleName kind)))
      (attributes (archive/node (ZipPath/entriesOf path) (ZipPath/keyOf path))))
    (^Map readAttributes [this ^Path path ^String names ^LinkOption/1 options]
      (let [all (.readAttributes this path BasicFileAttributes options)]
        (named/select (named/basic-names) (basic-name names) #(named/basic-value all %))))
    (setAttribute [_ path attribute value _options]
      (named/set-basic (basic-view (ZipPath/entriesOf path) (ZipPath/keyOf path)) "basic" (basic-name attribute)
                       value))))

(defn zip-provider [] ZipProvider/INSTANCE)
