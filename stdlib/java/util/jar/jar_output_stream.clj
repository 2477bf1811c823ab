(ns java.util.jar.jar-output-stream
  "Writing a jar."
  (:require [java.util.jar.jar-entry :refer [manifest-name]]
            [java.util.zip.bytes :refer [record]]
            [java.util.zip.format :as format]
            [kiln.class :refer [defclass]])
  (:import (java.io OutputStream)
           (java.util Objects)
           (java.util.jar Manifest)
           (java.util.zip ZipEntry ZipOutputStream)))

(def ^:private ^:const jar-tag "An empty extra field of the first entry, by which tools know a jar." 0xCAFE)

(defclass java.util.jar.JarOutputStream [^:unsynchronized-mutable ^boolean begun] :extends ZipOutputStream
  (new [_ ^OutputStream out] (super/new out))
  (new [this ^OutputStream out ^Manifest manifest]
    (super/new out)
    (Objects/requireNonNull manifest "man")
    (.putNextEntry this (ZipEntry. manifest-name))
    (.write manifest this)
    (.closeEntry this))

  (^void putNextEntry [this ^ZipEntry entry]
    (when-not (or begun (some #(= jar-tag (first %)) (format/extra-fields (.getExtra entry))))
      (.setExtra entry (record 2 jar-tag, 2 0, :bytes (.getExtra entry))))
    (set! begun true)
    (super/.putNextEntry this entry)))
