(ns java.net.client.embedded-archive
  "The program's resources as a jar. Libraries expect a resource's URL to be of a file or of a jar's entry."
  (:require [java.net.jar-url-connection]
            [java.net.url-connection]
            [java.util.collection]
            [java.util.collections]
            [java.util.jar.jar-entry]
            [java.util.jar.jar-file]
            [java.util.zip.zip-file]
            [kiln.class :refer [defclass]])
  (:import (java.io File FileNotFoundException InputStream)
           (java.net JarURLConnection URL URLConnection)
           (java.util Collections Enumeration List)
           (java.util.jar JarEntry JarFile)
           (java.util.stream Stream)
           (java.util.zip ZipEntry)
           (java.util.zip.zip_file Fileless)
           (kiln.lang Resources)))

(defn- open ^InputStream [^String name] (some-> (Resources/find name) Resources/open))

(defn- entry-named [^String name]
  (when-let [^URL url (Resources/find name)]
    (let [lacks-slash? (and (.endsWith (str url) "/") (not (.endsWith name "/")))]
      (doto (JarEntry. (if lacks-slash? (str name "/") name)) (.setSize (.available (Resources/open url)))))))

(defn- all-entries ^List [] (into [] (comp (distinct) (map entry-named)) (Resources/names)))

(defclass ^:final EmbeddedJar [] :extends JarFile
  (new [_] (super/new Fileless/PATH))
  (^ZipEntry getEntry [_ ^String name] (entry-named name))
  (^Enumeration entries [_] (Collections/enumeration (all-entries)))
  (^Stream stream [_] (.stream (all-entries)))
  (^int size [_] (count (all-entries)))
  (^InputStream getInputStream [_ ^ZipEntry entry] (open (.getName entry)))
  (^void close [_]))

(defclass ^:final EmbeddedConnection [] :extends JarURLConnection
  (new [_ ^URL location] (super/new location))
  (connect [this] (.getInputStream this) (set! connected true))
  (getJarFile [_] (EmbeddedJar.))
  (getInputStream [this] (or (some-> (.getEntryName this) open) (throw (FileNotFoundException. (str url)))))
  (getContentType [this]
    (or (some-> (.getEntryName this) URLConnection/guessContentTypeFromName) "content/unknown"))
  ;; As that of a jar's entry is the jar's.
  (getLastModified [_] (.lastModified (File. "/proc/self/exe")))
  (getContentLengthLong [this] (or (some-> (.getEntryName this) open .available) -1)))

(defn connection [^URL url] (EmbeddedConnection. url))
