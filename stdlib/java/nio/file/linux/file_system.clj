(ns java.nio.file.linux.file-system
  "The default file system, its provider and its paths. The other files of this folder do the work, on raw paths."
  (:require [java.nio.channels.descriptor-channel :refer [descriptor-channel]]
            [java.nio.channels.pooled-file-channel :refer [pooled-file-channel]]
            [java.nio.file.file-system :refer [input-options output-options]]
            [java.nio.file.glob :as glob]
            [java.nio.file.linux.errors :refer [check]]
            [java.nio.file.linux.operations :as operations :refer [has? open-file open-letters]]
            [java.nio.file.linux.principals]
            [java.nio.file.raw-path :as raw]
            [java.nio.file.linux.status :as status]
            [java.nio.file.linux.stores :as stores]
            [java.nio.file.linux.views :as views]
            [java.nio.file.linux.watching :as watching]
            [java.nio.file.listing :as listing]
            [java.nio.file.other-classes :refer [follows-links?]]
            [java.nio.file.slash-path :refer [raw-of]]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io File)
           (java.net URI)
           (java.nio.file AccessMode FileSystem FileSystemAlreadyExistsException LinkOption Path
                          ProviderMismatchException WatchEvent$Kind WatchEvent$Modifier WatchKey WatchService)
           (java.nio.file.attribute BasicFileAttributes)
           (java.nio.file.linux.principals Lookup)
           (java.nio.file.slash_path SlashPath)
           (java.nio.file.spi FileSystemProvider)
           (java.util Collections HashSet Map Objects)
           (kiln.lang FileCalls)))

(defn- refuse [^String problem] (throw (IllegalArgumentException. problem)))

(defn- uri->raw [^URI uri]
  (cond (not (.isAbsolute uri)) (refuse "URI is not absolute")
        (.isOpaque uri) (refuse "URI is not hierarchical")
        (not (.equalsIgnoreCase "file" (.getScheme uri))) (refuse "URI scheme is not \"file\"")
        (.getRawAuthority uri) (refuse "URI has an authority component")
        (.getRawFragment uri) (refuse "URI has a fragment component")
        (.getRawQuery uri) (refuse "URI has a query component")
        (.startsWith (.toString uri) "file:///") (raw/unescape (.getRawPath uri))
        :else (raw/parse (.getPath uri))))

(defn- check-root-uri [^URI uri]
  (cond (not (.equalsIgnoreCase (.getScheme uri) "file")) (refuse "URI does not match this provider")
        (.getRawAuthority uri) (refuse "Authority component present")
        (nil? (.getPath uri)) (refuse "Path component is missing")
        (not= "/" (.getPath uri)) (refuse "Path component should be '/'")
        (.getRawQuery uri) (refuse "Query component present")
        (.getRawFragment uri) (refuse "Fragment component present")))

(defn- access-bits ^long [modes]
  (reduce (fn [bits ^AccessMode mode] (bit-or bits (bit-shift-right 4 (.ordinal mode)))) 0 modes))

(defn- open-channel [path options attributes]
  (let [letters (open-letters (Objects/requireNonNull options))]
    (descriptor-channel (open-file path letters (operations/initial-mode attributes 0666))
                        (has? letters "r") (has? letters "w") (has? letters "a"))))

(defclasses
  (defclass ^:final LinuxPath [] :extends SlashPath
    (new [_ ^String bytes] (super/new bytes))
    (^:private ^:static ^String rawOf [path]
      (if (instance? LinuxPath path)
        (raw-of path)
        (throw (if path (ProviderMismatchException.) (NullPointerException.)))))
    (withRaw [_ bytes] (LinuxPath. bytes))
    (getFileSystem [_] LinuxFileSystem/INSTANCE)
    (toFile [this] (File. (.toString this)))
    (toAbsolutePath [this] (if (.isAbsolute this) this (LinuxPath. (operations/absolute (raw-of this)))))
    (toRealPath [this options] (LinuxPath. (operations/real-path (raw-of this) (follows-links? options))))
    (toUri [this]
      (let [path (operations/absolute (raw-of this))]
        (URI. (str "file://" (raw/escape path)
                   (when (and (not= path "/") (status/directory? (FileCalls/mode path true))) "/")))))
    (^WatchKey register [this ^WatchService service ^WatchEvent$Kind/1 kinds ^WatchEvent$Modifier/1 modifiers]
      (watching/register service this (raw-of this) kinds modifiers)))

  (defclass ^:final LinuxFileSystem [] :extends FileSystem
    (def ^LinuxFileSystem INSTANCE (LinuxFileSystem.))
    (provider [_] LinuxProvider/INSTANCE)
    (close [_] (throw (UnsupportedOperationException.)))
    (isOpen [_] true)
    (isReadOnly [_] false)
    (getSeparator [_] "/")
    (getRootDirectories [_] (Collections/singletonList (LinuxPath. "/")))
    (getFileStores [_] (stores/all-stores))
    (supportedFileAttributeViews [_]
      (Collections/unmodifiableSet (HashSet. ["basic" "posix" "unix" "owner" "dos" "user"])))
    (getPath [_ start more] (LinuxPath. (raw/parse (raw/joined-text start more))))
    (getPathMatcher [_ syntax-and-pattern] (glob/path-matcher syntax-and-pattern))
    (getUserPrincipalLookupService [_] Lookup/INSTANCE)
    (newWatchService [_] (watching/watch-service #(LinuxPath. %))))

  (defclass ^:final LinuxProvider [] :extends FileSystemProvider
    (def ^LinuxProvider INSTANCE (LinuxProvider.))
    (getScheme [_] "file")
    (^FileSystem newFileSystem [_ ^URI uri ^Map settings]
      (check-root-uri uri)
      (throw (FileSystemAlreadyExistsException.)))
    (getFileSystem [_ uri] (check-root-uri uri) LinuxFileSystem/INSTANCE)
    (getPath [_ uri] (LinuxPath. (uri->raw uri)))

    (newInputStream [_ path options]
      (open-file (LinuxPath/rawOf path) (if (zero? (alength options)) "r" (open-letters (input-options options))) 0))
    (newOutputStream [_ path options]
      (open-file (LinuxPath/rawOf path) (if (zero? (alength options)) "wct" (open-letters (output-options options)))
                 0666))
    (newByteChannel [_ path options attributes] (open-channel (LinuxPath/rawOf path) options attributes))
    (newFileChannel [_ path options attributes] (open-channel (LinuxPath/rawOf path) options attributes))
    (newAsynchronousFileChannel [_ path options executor attributes]
      (when (has? (open-letters options) "a") (throw (UnsupportedOperationException. "APPEND not allowed")))
      (pooled-file-channel (open-channel (LinuxPath/rawOf path) options attributes) executor))
    (newDirectoryStream [_ directory wanted]
      (let [base (LinuxPath/rawOf directory)]
        (listing/directory-stream (operations/list-names base) #(LinuxPath. (raw/child base %)) wanted)))

    (createDirectory [_ directory attributes]
      (let [path (LinuxPath/rawOf directory)]
        (check (FileCalls/makeDirectory path (operations/initial-mode attributes 0777)) path)))
    (createSymbolicLink [_ link target attributes]
      (when (pos? (alength attributes))
        (throw (UnsupportedOperationException. "Initial file attributesnot supported when creating symbolic link")))
      (check (FileCalls/symbolicLink (LinuxPath/rawOf target) (LinuxPath/rawOf link)) (raw-of link)))
    (createLink [_ link existing]
      (check (FileCalls/link (LinuxPath/rawOf existing) (LinuxPath/rawOf link)) (raw-of link) (raw-of existing)))
    (readSymbolicLink [_ link] (LinuxPath. (operations/read-link (LinuxPath/rawOf link))))
    (delete [_ path] (operations/delete (LinuxPath/rawOf path) true))
    (deleteIfExists [_ path] (operations/delete (LinuxPath/rawOf path) false))
    (copy [_ source target options] (operations/copy (LinuxPath/rawOf source) (LinuxPath/rawOf target) options))
    (move [_ source target options] (operations/move (LinuxPath/rawOf source) (LinuxPath/rawOf target) options))

    (isSameFile [_ path other]
      (and (instance? LinuxPath (Objects/requireNonNull other))
           (operations/same-file? (LinuxPath/rawOf path) (raw-of other))))
    (isHidden [_ path]
      (let [bytes (LinuxPath/rawOf path)]
        (.startsWith (str (raw/file-name (if (.isEmpty bytes) (operations/absolute bytes) bytes))) ".")))
    (getFileStore [_ path] (stores/store-of (LinuxPath/rawOf path)))
    (checkAccess [_ path modes] (status/check-access (LinuxPath/rawOf path) (access-bits modes)))
    (exists [_ path options] (pos? (FileCalls/mode (LinuxPath/rawOf path) (boolean (follows-links? options)))))

    (getFileAttributeView [_ path view options]
      (views/view-by-class (LinuxPath/rawOf path) (follows-links? options) view))
    (^BasicFileAttributes readAttributes [_ ^Path path ^Class kind ^LinkOption/1 options]
      (views/read-by-class (LinuxPath/rawOf path) (follows-links? options) kind))
    (^Map readAttributes [_ ^Path path ^String names ^LinkOption/1 options]
      (views/read-by-name (LinuxPath/rawOf path) (follows-links? options) names))
    (setAttribute [_ path attribute value options]
      (views/set-by-name (LinuxPath/rawOf path) (follows-links? options) attribute value))))

(defn default-file-system ^FileSystem [] LinuxFileSystem/INSTANCE)
(defn text->path ^Path [text] (LinuxPath. (raw/parse text)))

;; For questions that have no need of an exception when the answer is no.

(defn local? [path] (instance? LinuxPath path))
(defn mode ^long [path follow?] (FileCalls/mode (raw-of path) (boolean follow?)))
(defn allows? [path access-mode] (zero? (FileCalls/access (raw-of path) (access-bits [access-mode]))))
