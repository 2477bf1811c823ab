(ns java.nio.file.content-types
  "The content type of a file, by the extension of its name."
  (:require [java.net.client.media-types :as media-types]
            [kiln.class :refer [defclass]])
  (:import (java.io BufferedReader FileReader IOException)
           (java.nio.file Path)
           (java.util HashMap Locale)))

(defn- read-table
  "Each line of a mime.types file has a type and then its extensions."
  ^HashMap [^String file]
  (let [types (HashMap.)]
    (try
      (with-open [in (BufferedReader. (FileReader. file))]
        (doseq [^String line (line-seq in)
                :let [[^String type & extensions] (.split (.trim line) "\\s+")]
                :when (not (.startsWith type "#"))
                extension extensions]
          (.putIfAbsent types extension type)))
      (catch IOException _))
    types))

(defclass ^:final Tables []
  (def ^HashMap USER (read-table (str (System/getProperty "user.home") "/.mime.types")))
  (def ^HashMap SYSTEM (read-table "/etc/mime.types")))

(defn- extensions
  "For \"a.tar.gz\", first \"tar.gz\" and then \"gz\"."
  [^String name]
  (let [dot (.indexOf name ".")]
    (when (>= dot 0) (let [rest (subs name (inc dot))] (cons rest (extensions rest))))))

(defn content-type [^Path path]
  (let [name (str (.getFileName path))
        candidates (extensions (.toLowerCase name Locale/ROOT))]
    (or (some #(.get Tables/USER %) candidates) (some #(.get Tables/SYSTEM %) candidates)
        (media-types/of-name name))))
