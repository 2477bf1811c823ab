(ns sweep.archives
  "Checksums, gzip and zip, the smaller streams, and child processes."
  (:require [clojure.java.shell :refer [sh]]
            [sweep.harness :refer [operations]])
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream File LineNumberReader PushbackInputStream StringReader)
           (java.util.zip Adler32 CRC32 GZIPInputStream GZIPOutputStream ZipEntry ZipFile ZipInputStream
                          ZipOutputStream)))

(def ^:private text (apply str (map #(str "line " % " of " (mod (* % 7919) 1009) "\n") (range 5000))))
(def ^:private large (.getBytes ^String text))
(def ^:private small (.getBytes (subs text 0 200)))

(defn- gzip ^bytes [^bytes array]
  (let [out (ByteArrayOutputStream.)]
    (with-open [stream (GZIPOutputStream. out)] (.write stream array))
    (.toByteArray out)))

(defn- gunzipped-size [array]
  (with-open [stream (GZIPInputStream. (ByteArrayInputStream. array))] (alength (.readAllBytes stream))))

(defn- zip ^bytes []
  (let [out (ByteArrayOutputStream.)]
    (with-open [stream (ZipOutputStream. out)]
      (dotimes [i 100]
        (.putNextEntry stream (ZipEntry. (str "folder/file" i ".txt")))
        (.write stream ^bytes small)))
    (.toByteArray out)))

(def ^:private large-gzip (gzip large))
(def ^:private small-gzip (gzip small))
(def ^:private archive (zip))
(def ^:private archive-file
  (let [file (doto (File/createTempFile "sweep" ".zip") .deleteOnExit)]
    (with-open [out (java.io.FileOutputStream. file)] (.write out ^bytes archive))
    file))

(def all
  (operations
    crc-large (let [sum (CRC32.)] (dotimes [_ 20] (.update sum ^bytes large)) (.getValue sum))
    adler-large (let [sum (Adler32.)] (dotimes [_ 20] (.update sum ^bytes large)) (.getValue sum))
    gzip-large (alength (gzip large))
    gzip-small (reduce + (repeatedly 20 #(alength (gzip small))))
    gunzip-large (gunzipped-size large-gzip)
    gunzip-small (reduce + (repeatedly 100 #(gunzipped-size small-gzip)))
    zip-write (alength (zip))
    zip-stream (with-open [in (ZipInputStream. (ByteArrayInputStream. archive))]
                 (loop [size 0] (if (.getNextEntry in) (recur (+ size (alength (.readAllBytes in)))) size)))
    zip-file (with-open [file (ZipFile. ^File archive-file)]
               (transduce (map #(with-open [in (.getInputStream file %)] (alength (.readAllBytes in))))
                          + (enumeration-seq (.entries file))))
    numbered-lines (let [in (LineNumberReader. (StringReader. text))] (while (.readLine in)) (.getLineNumber in))
    pushback-bytes (let [in (PushbackInputStream. (ByteArrayInputStream. large))]
                     (loop [sum 0] (let [b (.read in)] (if (neg? b) sum (recur (+ sum b))))))
    start-process (.waitFor (.start (ProcessBuilder. ["true"])))
    shell-out (:out (sh "cat" :in "text"))))
