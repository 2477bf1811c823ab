(ns java.nio.file.linux.views
  "The views of a file's attributes, by class and by name. Each takes a raw path, and whether to follow a link."
  (:require [java.nio.file.attribute.other-classes :refer [permissions->mode]]
            [java.nio.file.linux.errors :as errors]
            [java.nio.file.linux.principals :as principals]
            [java.nio.file.raw-path :as raw]
            [java.nio.file.linux.status :as status :refer [field read-status]]
            [java.nio.file.named-attributes :as named])
  (:import (java.io IOException)
           (java.nio ByteBuffer)
           (java.nio.file FileSystemException)
           (java.nio.file.attribute BasicFileAttributes BasicFileAttributeView DosFileAttributes DosFileAttributeView
                                    FileOwnerAttributeView PosixFileAttributes PosixFileAttributeView
                                    UserDefinedFileAttributeView)
           (java.util ArrayList Collections Objects)
           (kiln.lang FileCalls)))

(defn- basic-view ^BasicFileAttributeView [path follow?]
  (reify BasicFileAttributeView
    (name [_] "basic")
    (readAttributes [_] (status/attributes (read-status path follow?)))
    (setTimes [_ modified accessed _created] (status/set-times path follow? modified accessed))))

(defn- owner-view ^FileOwnerAttributeView [path follow?]
  (reify FileOwnerAttributeView
    (name [_] "owner")
    (getOwner [_] (principals/user (field (read-status path follow?) :uid)))
    (setOwner [_ owner] (status/set-owners path follow? (principals/user-id owner) -1))))

(defn- posix-view ^PosixFileAttributeView [path follow?]
  (reify PosixFileAttributeView
    (name [_] "posix")
    (readAttributes [_] (status/attributes (read-status path follow?)))
    (setTimes [_ modified accessed _created] (status/set-times path follow? modified accessed))
    (getOwner [_] (.getOwner (owner-view path follow?)))
    (setOwner [_ owner] (.setOwner (owner-view path follow?) owner))
    (setGroup [_ group] (status/set-owners path follow? -1 (principals/group-id group)))
    (setPermissions [_ permissions] (status/set-mode path follow? (permissions->mode permissions)))))

;; The user's attributes are the extended attributes with this prefix.
(def ^:private ^:const user-prefix "user.")

(defn- system-name ^String [^String name]
  (when (.contains ^String (Objects/requireNonNull name "'name' is null") "\u0000")
    (throw (IllegalArgumentException. "Nul character not allowed")))
  (raw/encode (str user-prefix name)))

(defn- extended
  "The result of `call`, which works on extended attributes, unless that is an errno."
  [path follow? ^String action call]
  (status/refuse-link path follow?)
  (let [result (call)]
    (cond (or (not (errors/failed? result)) (zero? result)) result
          (or (== result errors/ENOENT) (== result errors/EACCES)) (errors/fail result path)
          :else (throw (FileSystemException. (raw/text path) nil (str action ": " (FileCalls/errorText result)))))))

(defn- user-names [path follow?]
  (let [^String all (extended path follow? "Unable to get list of extended attributes"
                              #(FileCalls/listAttributes path))]
    (for [^String name (.split all "\u0000") :when (.startsWith name user-prefix)]
      (raw/text (subs name (count user-prefix))))))

(defn- user-value ^bytes [path follow? action name]
  (raw/to-bytes (extended path follow? (str action " '" name "'") #(FileCalls/getAttribute path (system-name name)))))

(defn- user-view ^UserDefinedFileAttributeView [path follow?]
  (reify UserDefinedFileAttributeView
    (name [_] "user")
    (list [_] (Collections/unmodifiableList (ArrayList. ^java.util.Collection (user-names path follow?))))
    (size [_ name] (alength (user-value path follow? "Unable to get size of extended attribute" name)))
    (read [_ name target]
      (when (.isReadOnly ^ByteBuffer target) (throw (IllegalArgumentException. "Read-only buffer")))
      (let [value (user-value path follow? "Error reading extended attribute" name)]
        (when (> (alength value) (.remaining ^ByteBuffer target))
          (throw (FileSystemException.
                  (raw/text path) nil
                  (str "Error reading extended attribute '" name "': Insufficient space in buffer"))))
        (.put ^ByteBuffer target value)
        (alength value)))
    (write [_ name source]
      (let [^ByteBuffer source source
            value (byte-array (.remaining source))]
        (.get (.duplicate source) value)
        (extended path follow? (str "Error writing extended attribute '" name "'")
                  #(FileCalls/setAttribute path (system-name name) (raw/from-bytes value)))
        (.position source (.limit source))
        (alength value)))
    (delete [_ name]
      (extended path follow? (str "Unable to delete extended attribute '" name "'")
                #(FileCalls/removeAttribute path (system-name name))))))

(defn copy-user-attributes
  "As far as the two file systems allow."
  [source target]
  (try (doseq [name (map system-name (user-names source true))
               :let [value (FileCalls/getAttribute source name)]
               :when (not (errors/failed? value))]
         (FileCalls/setAttribute target name value))
       (catch IOException _)))

;; The flags of DOS are kept as Samba keeps them: in an extended attribute, as a number in hexadecimal.
(def ^:private ^:const dos-attribute "user.DOSATTRIB")

(defn- dos-bit [name] (case name "readonly" 0x01 "hidden" 0x02 "system" 0x04 "archive" 0x20 nil))

(defn- dos-flags ^long [path follow?]
  (status/refuse-link path follow?)
  (let [value (FileCalls/getAttribute path dos-attribute)]
    (if (or (= value errors/ENODATA) (= value errors/ENOTSUP))
      0
      (if-let [[_ digits] (re-matches #"0x(\p{XDigit}{1,8})\x00?" (errors/checked value path))]
        (Long/parseLong digits 16)
        (throw (IOException. (str "Value of " dos-attribute " attribute is invalid")))))))

(defn- set-dos-flag [path follow? name on?]
  (let [flags ((if on? bit-or bit-and-not) (dos-flags path follow?) (dos-bit name))]
    (errors/check (FileCalls/setAttribute path dos-attribute (str "0x" (Long/toHexString flags) "\u0000")) path)))

(defn- flag? [flags name] (not (zero? (bit-and flags (dos-bit name)))))

(defn- dos-attributes [path follow?]
  (let [basic (status/attributes (read-status path follow?))
        flags (dos-flags path follow?)]
    (reify DosFileAttributes
      (lastModifiedTime [_] (.lastModifiedTime basic))
      (lastAccessTime [_] (.lastAccessTime basic))
      (creationTime [_] (.creationTime basic))
      (isRegularFile [_] (.isRegularFile basic))
      (isDirectory [_] (.isDirectory basic))
      (isSymbolicLink [_] (.isSymbolicLink basic))
      (isOther [_] (.isOther basic))
      (size [_] (.size basic))
      (fileKey [_] (.fileKey basic))
      (isReadOnly [_] (flag? flags "readonly"))
      (isHidden [_] (flag? flags "hidden"))
      (isSystem [_] (flag? flags "system"))
      (isArchive [_] (flag? flags "archive")))))

(defn- dos-view [path follow?]
  (reify DosFileAttributeView
    (name [_] "dos")
    (readAttributes [_] (dos-attributes path follow?))
    (setTimes [_ modified accessed _created] (status/set-times path follow? modified accessed))
    (setReadOnly [_ on?] (set-dos-flag path follow? "readonly" on?))
    (setHidden [_ on?] (set-dos-flag path follow? "hidden" on?))
    (setSystem [_ on?] (set-dos-flag path follow? "system" on?))
    (setArchive [_ on?] (set-dos-flag path follow? "archive" on?))))

(defn view-name
  "Nil for a class that is no view of this file system."
  [view-class]
  (condp identical? (Objects/requireNonNull view-class)
    BasicFileAttributeView "basic"
    PosixFileAttributeView "posix"
    FileOwnerAttributeView "owner"
    UserDefinedFileAttributeView "user"
    DosFileAttributeView "dos"
    nil))

(defn view-by-class [path follow? view-class]
  (case (view-name view-class)
    "basic" (basic-view path follow?)
    "posix" (posix-view path follow?)
    "owner" (owner-view path follow?)
    "user" (user-view path follow?)
    "dos" (dos-view path follow?)
    nil))

(defn read-by-class [path follow? attributes-class]
  (cond (or (identical? attributes-class BasicFileAttributes) (identical? attributes-class PosixFileAttributes))
        (status/attributes (read-status path follow?))

        (identical? (Objects/requireNonNull attributes-class) DosFileAttributes) (dos-attributes path follow?)
        :else (throw (UnsupportedOperationException.))))

(defn- unix-value [numbers name]
  (let [attributes (status/attributes numbers)]
    (case name
      "permissions" (.permissions attributes)
      "owner" (.owner attributes)
      "group" (.group attributes)
      "mode" (Integer/valueOf (int (field numbers :mode)))
      "nlink" (Integer/valueOf (int (field numbers :nlink)))
      "uid" (Integer/valueOf (int (field numbers :uid)))
      "gid" (Integer/valueOf (int (field numbers :gid)))
      "ino" (field numbers :ino)
      "dev" (field numbers :dev)
      "rdev" (field numbers :rdev)
      "ctime" (field numbers :changed)
      (named/basic-value attributes name))))

(defn read-by-name [path follow? attributes]
  (let [[view ^String names] (named/split-name attributes)
        numbers (delay (read-status path follow?))
        posix-names (conj (named/basic-names) "permissions" "owner" "group")
        select #(named/select % names (fn [name] (unix-value @numbers name)))]
    (when (= attributes "") (throw (IllegalArgumentException. ^String attributes)))
    (case view
      "basic" (select (named/basic-names))
      "posix" (select posix-names)
      "unix" (select (conj posix-names "mode" "ino" "dev" "rdev" "nlink" "uid" "gid" "ctime"))
      "owner" (select ["owner"])
      "dos" (named/select (conj (named/basic-names) "readonly" "hidden" "system" "archive") names
                          #(if (dos-bit %) (flag? (dos-flags path follow?) %) (unix-value @numbers %)))
      "user" (let [wanted (.split names ",")]
               (named/select (if (some #(= "*" %) wanted) (user-names path follow?) wanted) names
                             #(user-value path follow? "Unable to get size of extended attribute" %)))
      (named/unknown-view view))))

(defn set-by-name [path follow? attribute value]
  (let [[view ^String name] (named/split-name attribute)
        posix? (or (= view "posix") (= view "unix"))
        posix (posix-view path follow?)]
    (cond (.isEmpty name) (throw (IllegalArgumentException. ^String attribute))
          (= view "user") (.write (user-view path follow?) name (if (bytes? value) (ByteBuffer/wrap value) value))
          (and (or posix? (= view "owner")) (= name "owner")) (.setOwner posix value)
          (= view "owner") (named/unknown-attribute attribute)
          (and posix? (= name "group")) (.setGroup posix value)
          (and posix? (= name "permissions")) (.setPermissions posix value)
          (= attribute "unix:mode") (status/set-mode path follow? (.intValue ^Integer value))
          (= attribute "unix:uid") (status/set-owners path follow? (.intValue ^Integer value) -1)
          (= attribute "unix:gid") (status/set-owners path follow? -1 (.intValue ^Integer value))
          (and (= view "dos") (dos-bit name)) (set-dos-flag path follow? name (.booleanValue ^Boolean value))
          (or posix? (= view "basic") (= view "dos")) (named/set-basic posix view name value)
          :else (named/unknown-view view))))
