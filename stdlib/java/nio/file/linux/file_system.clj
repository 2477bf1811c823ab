(ns java.nio.file.linux.file-system
  "The default file system and its provider. The other files of this folder do the work, on raw paths."
  (:require [java.nio.channels.descriptor-channel :refer [descriptor-channel]]
            [java.nio.channels.pooled-file-channel :refer [pooled-file-channel]]
            [java.nio.file.file-system :refer [input-options output-options]]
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
            [java.nio.file.slash-path :refer [path-in raw-of refuse-foreign system-of]]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io File)
           (java.net URI)
           (java.nio.file AccessMode FileSystem FileSystemAlreadyExistsException LinkOption Path)
           (java.nio.file.attribute BasicFileAttributes)
           (java.nio.file.linux.principals Lookup)
           (java.nio.file.slash_path SlashFileSystem)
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

(declare local?)

(defn- local-raw ^String [path] (if (local? path) (raw-of path) (refuse-foreign path)))

(defclasses
  (defclass ^:final LinuxFileSystem [] :extends SlashFileSystem
    (def ^LinuxFileSystem INSTANCE (LinuxFileSystem.))
    (absolute [_ path] (operations/absolute path))
    (real [_ path follow?] (operations/real-path path follow?))
    (file [_ path] (File. (raw/text path)))
    (uri [_ relative]
      (let [path (operations/absolute relative)]
        (URI. (str "file://" (raw/escape path)
                   (when (and (not= path "/") (status/directory? (FileCalls/mode path true))) "/")))))
    (watch [_ directory service kinds modifiers]
      (watching/register service directory (raw-of directory) kinds modifiers))

    (provider [_] LinuxProvider/INSTANCE)
    (close [_] (throw (UnsupportedOperationException.)))
    (isOpen [_] true)
    (isReadOnly [_] false)
    (getFileStores [_] (stores/all-stores))
    (supportedFileAttributeViews [_]
      (Collections/unmodifiableSet (HashSet. ["basic" "posix" "unix" "owner" "dos" "user"])))
    (getPath [this start more] (path-in this (raw/parse (raw/joined-text start more))))
    (getUserPrincipalLookupService [_] Lookup/INSTANCE)
    (newWatchService [this] (watching/watch-service #(path-in this %))))

  (defclass ^:final LinuxProvider [] :extends FileSystemProvider
    (def ^LinuxProvider INSTANCE (LinuxProvider.))
    (getScheme [_] "file")
    (^FileSystem newFileSystem [_ ^URI uri ^Map settings]
      (check-root-uri uri)
      (throw (FileSystemAlreadyExistsException.)))
    (getFileSystem [_ uri] (check-root-uri uri) LinuxFileSystem/INSTANCE)
    (getPath [_ uri] (path-in LinuxFileSystem/INSTANCE (uri->raw uri)))

    (newInputStream [_ path options]
      (open-file (local-raw path) (if (zero? (alength options)) "r" (open-letters (input-options options))) 0))
    (newOutputStream [_ path options]
      (open-file (local-raw path) (if (zero? (alength options)) "wct" (open-letters (output-options options)))
                 0666))
    (newByteChannel [_ path options attributes] (open-channel (local-raw path) options attributes))
    (newFileChannel [_ path options attributes] (open-channel (local-raw path) options attributes))
    (newAsynchronousFileChannel [_ path options executor attributes]
      (when (has? (open-letters options) "a") (throw (UnsupportedOperationException. "APPEND not allowed")))
      (pooled-file-channel (open-channel (local-raw path) options attributes) executor))
    (newDirectoryStream [_ directory wanted]
      (let [base (local-raw directory)]
        (listing/directory-stream (operations/list-names base) #(path-in LinuxFileSystem/INSTANCE (raw/child base %))
                                  wanted)))

    (createDirectory [_ directory attributes]
      (let [path (local-raw directory)]
        (check (FileCalls/makeDirectory path (operations/initial-mode attributes 0777)) path)))
    (createSymbolicLink [_ link target attributes]
      (when (pos? (alength attributes))
        (throw (UnsupportedOperationException. "Initial file attributesnot supported when creating symbolic link")))
      (check (FileCalls/symbolicLink (local-raw target) (local-raw link)) (raw-of link)))
    (createLink [_ link existing]
      (check (FileCalls/link (local-raw existing) (local-raw link)) (raw-of link) (raw-of existing)))
    (readSymbolicLink [_ link] (path-in LinuxFileSystem/INSTANCE (operations/read-link (local-raw link))))
    (delete [_ path] (operations/delete (local-raw path) true))
    (deleteIfExists [_ path] (operations/delete (local-raw path) false))
    (copy [_ source target options] (operations/copy (local-raw source) (local-raw target) options))
    (move [_ source target options] (operations/move (local-raw source) (local-raw target) options))

    (isSameFile [_ path other]
      (and (local? (Objects/requireNonNull other))
           (operations/same-file? (local-raw path) (raw-of other))))
    (isHidden [_ path]
      (let [bytes (local-raw path)]
        (.startsWith (str (raw/file-name (if (.isEmpty bytes) (operations/absolute bytes) bytes))) ".")))
    (getFileStore [_ path] (stores/store-of (local-raw path)))
    (checkAccess [_ path modes] (status/check-access (local-raw path) (access-bits modes)))
    (exists [_ path options] (pos? (FileCalls/mode (local-raw path) (boolean (follows-links? options)))))

    (getFileAttributeView [_ path view options]
      (views/view-by-class (local-raw path) (follows-links? options) view))
    (^BasicFileAttributes readAttributes [_ ^Path path ^Class kind ^LinkOption/1 options]
      (views/read-by-class (local-raw path) (follows-links? options) kind))
    (^Map readAttributes [_ ^Path path ^String names ^LinkOption/1 options]
      (views/read-by-name (local-raw path) (follows-links? options) names))
    (setAttribute [_ path attribute value options]
      (views/set-by-name (local-raw path) (follows-links? options) attribute value))))

(defn default-file-system ^FileSystem [] LinuxFileSystem/INSTANCE)
(defn text->path ^Path [text] (path-in LinuxFileSystem/INSTANCE (raw/parse text)))

;; For questions that have no need of an exception when the answer is no.

(defn local? [path] (instance? LinuxFileSystem (system-of path)))
(defn mode ^long [path follow?] (FileCalls/mode (raw-of path) (boolean follow?)))
(defn allows? [path access-mode] (zero? (FileCalls/access (raw-of path) (access-bits [access-mode]))))
