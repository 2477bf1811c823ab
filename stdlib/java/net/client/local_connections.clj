(ns java.net.client.local-connections
  "The connections of file: and jar: URLs."
  (:require [java.net.client.text :as text]
            [java.net.jar-url-connection :refer [archive-and-entry]]
            [java.net.url-connection :refer [grouped-fields last-value]]
            [java.util.zip.zip-file :refer [open-entry]]
            [kiln.class :refer [defclass]])
  (:import (java.io ByteArrayInputStream File FileNotFoundException IOException)
           (java.net JarURLConnection URL URLConnection)
           (java.util.jar JarFile)
           (java.util.zip ZipEntry ZipFile)))

(defn- media-type [path] (or (URLConnection/guessContentTypeFromName path) "content/unknown"))

;; `describe` gives the header fields and `open` the content. Each throws if there is no such thing.
(defclass ^:final LocalConnection [describe open ^:unsynchronized-mutable fields ^:unsynchronized-mutable in]
  :extends URLConnection
  (new [_ ^URL location describe open] (super/new location))
  (connect [_]
    (when-not connected
      (set! fields (describe))
      (set! connected true)))
  (getInputStream [this] (.connect this) (or in (set! in (open))))
  (^String getHeaderField [this ^String field] (last-value (.described this) field))
  (^String getHeaderField [this ^int index] (second (get (.described this) index)))
  (getHeaderFieldKey [this index] (first (get (.described this) index)))
  (getHeaderFields [this] (grouped-fields (.described this)))
  (getLastModified [this] (:modified (meta (.described this)) 0))
  (^:private described [this] (try (.connect this) fields (catch IOException _ []))))

(defn- local-file ^File [^URL url]
  (when-not (and (= "file" (.getProtocol url)) (#{"" "~" "localhost"} (text/lower (or (.getHost url) ""))))
    (throw (IOException. (str "Kiln opens only this machine's files, not " url))))
  (kiln.lang.Locators/file url))

(defn file-connection [url]
  (let [file (local-file url)
        listing #(.getBytes ^String (apply str (interleave (sort-by text/lower (.list file)) (repeat "\n"))))]
    (LocalConnection. url
                      (fn []
                        (let [modified (.lastModified file)]
                          (with-meta (if (.isDirectory file)
                                       [["content-type" "text/plain"]]
                                       (with-open [_ (java.io.FileInputStream. file)]
                                         [["content-length" (str (.length file))]
                                          ["last-modified" (text/date-text modified)]
                                          ["content-type" (media-type (.getName file))]]))
                            {:modified modified})))
                      #(if (.isDirectory file)
                         (ByteArrayInputStream. (listing))
                         (kiln.lang.Streams/inputStream file)))))

(defn- not-found [entry path] (FileNotFoundException. (str "JAR entry " entry " not found in jar file " path)))

(defn- entry-in ^ZipEntry [^ZipFile archive ^String entry]
  (or (.getEntry archive entry) (throw (not-found entry (.getName archive)))))

(defn entry-stream
  "The content of a jar: URL."
  [url]
  (let [[location entry] (archive-and-entry url)
        _ (when-not entry (throw (IOException. "no entry name specified")))
        file (local-file location)]
    (or (open-entry file entry) (throw (not-found entry (.getPath file))))))

(defclass ^:final ArchiveConnection [^:unsynchronized-mutable ^long size ^:unsynchronized-mutable ^JarFile jar]
  :extends JarURLConnection
  (new [_ ^URL location] (super/new location))
  (connect [this]
    (when-not connected
      (let [file (local-file (.getJarFileURL this))]
        (with-open [archive (ZipFile. file)]
          (set! size (if-let [entry (.getEntryName this)] (.getSize (entry-in archive entry)) (.length file)))))
      (set! connected true)))
  (getJarFile [this] (.connect this) (or jar (set! jar (JarFile. (local-file (.getJarFileURL this))))))
  (getInputStream [this] (.connect this) (entry-stream url))
  (getContent [this] (if (.getEntryName this) (.getInputStream this) (.getJarFile this)))
  (getContentType [this] (if-let [entry (.getEntryName this)] (media-type entry) "x-java/jar"))
  (getContentLengthLong [this] (try (.connect this) size (catch IOException _ -1)))
  (^String getHeaderField [this ^String field]
    (try (.getHeaderField ^URLConnection (file-connection (.getJarFileURL this)) field) (catch IOException _ nil))))

(defn jar-connection [^URL url] (ArchiveConnection. url))
