(ns java.util.jar.jar-input-stream
  "Reading a jar from its start."
  (:require [java.util.jar.jar-entry :refer [attach manifest-name refuse-if-signature]]
            [kiln.class :refer [defclass]])
  (:import (java.io InputStream)
           (java.util.jar JarEntry Manifest)
           (java.util.zip ZipEntry ZipInputStream)))

(defn- named? [^ZipEntry entry ^String name] (and entry (.equalsIgnoreCase name (.getName entry))))

;; `waiting` is the first entry, which the search for a manifest has already opened.
(defclass java.util.jar.JarInputStream [^boolean verifies ^Manifest manifest
                                        ^:unsynchronized-mutable ^ZipEntry waiting] :extends ZipInputStream
  (new [_ ^InputStream source] (this/new source true))
  (new [this ^InputStream source ^boolean verifies]
    (super/new source)
    (let [entry (super/.getNextEntry this)
          entry (if (named? entry "META-INF/") (super/.getNextEntry this) entry)]
      (when (named? entry manifest-name) (set! manifest (Manifest. ^InputStream this)))
      (set! waiting (if manifest (super/.getNextEntry this) entry))))

  (^Manifest getManifest [_] manifest)
  (^ZipEntry createZipEntry [_ ^String name]
    (attach (JarEntry. name) (fn [_] (some-> manifest (.getAttributes name))) nil))
  (^ZipEntry getNextEntry [this]
    (let [^ZipEntry entry (or waiting (super/.getNextEntry this))]
      (set! waiting nil)
      (when (and entry manifest verifies) (refuse-if-signature (.getName entry)))
      entry))
  (^JarEntry getNextJarEntry [this] (.getNextEntry this))
  (^int read [this ^bytes array ^int offset ^int length] (if waiting -1 (super/.read this array offset length))))
