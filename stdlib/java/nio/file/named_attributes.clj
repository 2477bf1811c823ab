(ns java.nio.file.named-attributes
  "Attributes by name, as in \"posix:owner,size\", for any file system."
  (:import (java.nio.file.attribute BasicFileAttributes BasicFileAttributeView)
           (java.util HashMap Map)))

(defn split-name
  "The view and the rest."
  [^String attribute]
  (let [colon (.indexOf attribute ":")]
    [(if (neg? colon) "basic" (subs attribute 0 colon)) (subs attribute (inc colon))]))

(defn unknown-view [view] (throw (UnsupportedOperationException. (str "View '" view "' not available"))))
(defn unknown-attribute [name] (throw (IllegalArgumentException. (str "'" name "' not recognized"))))

(defn select
  "The values for a list of names with commas. `value-of` takes any of `known`."
  ^Map [known ^String names value-of]
  (let [wanted (.split names ",")
        values (HashMap.)]
    (doseq [name wanted]
      (when-not (or (= name "*") (some #(= name %) known)) (unknown-attribute name)))
    (doseq [name (if (some #(= "*" %) wanted) known wanted)]
      (.put values name (value-of name)))
    values))

(defn basic-names []
  ["size" "creationTime" "lastAccessTime" "lastModifiedTime" "fileKey" "isDirectory" "isRegularFile" "isSymbolicLink"
   "isOther"])

(defn basic-value [^BasicFileAttributes attributes name]
  (case name
    "size" (.size attributes)
    "creationTime" (.creationTime attributes)
    "lastAccessTime" (.lastAccessTime attributes)
    "lastModifiedTime" (.lastModifiedTime attributes)
    "fileKey" (.fileKey attributes)
    "isDirectory" (.isDirectory attributes)
    "isRegularFile" (.isRegularFile attributes)
    "isSymbolicLink" (.isSymbolicLink attributes)
    "isOther" (.isOther attributes)))

(defn set-basic [^BasicFileAttributeView view view-name name value]
  (case name
    "lastModifiedTime" (.setTimes view value nil nil)
    "lastAccessTime" (.setTimes view nil value nil)
    "creationTime" (.setTimes view nil nil value)
    (unknown-attribute (str view-name ":" name))))
