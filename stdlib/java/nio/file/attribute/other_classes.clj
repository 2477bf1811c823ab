(ns java.nio.file.attribute.other-classes
  "Permissions, and the lookup of principals."
  (:require [kiln.class :refer [defclass defenum]])
  (:import (java.nio.file.attribute FileAttribute GroupPrincipal UserPrincipal)
           (java.util Collections LinkedHashSet Objects Set)))

(defenum java.nio.file.attribute.PosixFilePermission
  [OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_WRITE GROUP_EXECUTE OTHERS_READ OTHERS_WRITE OTHERS_EXECUTE])

(def ^:private ^:const letters "rwxrwxrwx")

(defn- bit-of ^long [^PosixFilePermission permission] (bit-shift-right 0400 (.ordinal permission)))

(defn permissions->mode ^long [^Set permissions]
  (reduce (fn [mode permission] (bit-or mode (bit-of permission))) 0 (.toArray permissions)))

(defn mode->permissions ^Set [^long mode]
  (let [permissions (LinkedHashSet.)]
    (doseq [permission (PosixFilePermission/values)]
      (when-not (zero? (bit-and mode (bit-of permission))) (.add permissions permission)))
    permissions))

(defclass ^:final java.nio.file.attribute.PosixFilePermissions []
  (^:private new [_])
  (^:static ^String toString [^Set permissions]
    (apply str (map (fn [permission letter] (if (.contains permissions permission) letter \-))
                    (PosixFilePermission/values) letters)))
  (^:static ^Set fromString [^String text]
    (when-not (and (== (.length text) (count letters)) (every? true? (map #(or (= %1 %2) (= %1 \-)) text letters)))
      (throw (IllegalArgumentException. "Invalid mode")))
    (mode->permissions (reduce (fn [mode letter] (+ mode mode (if (= letter \-) 0 1))) 0 text)))
  (^:static ^FileAttribute asFileAttribute [^Set permissions]
    (let [copy (Collections/unmodifiableSet (LinkedHashSet. permissions))]
      (run! #(Objects/requireNonNull %) copy)
      (reify FileAttribute
        (name [_] "posix:permissions")
        (value [_] copy)))))

(defclass ^:abstract java.nio.file.attribute.UserPrincipalLookupService []
  (^:abstract ^UserPrincipal lookupPrincipalByName [this ^String name])
  (^:abstract ^GroupPrincipal lookupPrincipalByGroupName [this ^String name]))

(defenum java.nio.file.attribute.AclEntryType [ALLOW DENY AUDIT ALARM])
(defenum java.nio.file.attribute.AclEntryFlag [FILE_INHERIT DIRECTORY_INHERIT NO_PROPAGATE_INHERIT INHERIT_ONLY])
(defenum java.nio.file.attribute.AclEntryPermission
  [READ_DATA WRITE_DATA APPEND_DATA READ_NAMED_ATTRS WRITE_NAMED_ATTRS EXECUTE DELETE_CHILD READ_ATTRIBUTES
   WRITE_ATTRIBUTES DELETE READ_ACL WRITE_ACL WRITE_OWNER SYNCHRONIZE]
  (def ^AclEntryPermission LIST_DIRECTORY AclEntryPermission/READ_DATA)
  (def ^AclEntryPermission ADD_FILE AclEntryPermission/WRITE_DATA)
  (def ^AclEntryPermission ADD_SUBDIRECTORY AclEntryPermission/APPEND_DATA))
