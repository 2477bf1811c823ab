(ns java.util.jar.jar-entry
  "JarEntry, and the names in a jar that have a meaning."
  (:require [kiln.class :refer [defclass]])
  (:import (java.util Locale)
           (java.util.jar Attributes)
           (java.util.zip ZipEntry)))

(def ^:const manifest-name "META-INF/MANIFEST.MF")

(defn refuse-if-signature
  "Data that was to be verified must not pass as if it had been."
  [^String name]
  (let [upper (.toUpperCase name Locale/ROOT)]
    (when (and (.startsWith upper "META-INF/") (== 8 (.lastIndexOf upper "/")) (.endsWith upper ".SF"))
      (throw (UnsupportedOperationException.
              "Kiln cannot verify a signed jar. To read it unverified, give the constructor false for `verify`.")))))

;; `find-attributes` is a function of the entry, or nil. In a multi-release jar, `public-name` lacks the version.
(defclass java.util.jar.JarEntry [^:unsynchronized-mutable find-attributes
                                  ^:unsynchronized-mutable ^String public-name] :extends ZipEntry
  (new [_ ^String name] (super/new name))
  (new [_ ^ZipEntry other] (super/new other))
  (new [_ ^JarEntry other]
    (super/new ^ZipEntry other)
    (set! find-attributes (.-find-attributes other)))

  (^Attributes getAttributes [this] (when find-attributes (find-attributes this)))
  (^String getName [this] (or public-name (super/.getName this)))
  (^String getRealName [this] (super/.getName this))
  (clone [this]
    (let [copy (JarEntry. this)]
      (.setExtra copy (some-> (.getExtra this) aclone))
      (set! (.-public-name copy) public-name)
      copy)))

(defn attach ^JarEntry [^JarEntry entry find-attributes public-name]
  (set! (.-find-attributes entry) find-attributes)
  (set! (.-public-name entry) public-name)
  entry)
