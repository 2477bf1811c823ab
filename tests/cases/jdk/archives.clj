(ns jdk.archives
  "Checksums, zlib's streams, gzip, zip and jar, also with damaged data."
  (:require [clojure.java.io :as io])
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream File InputStream OutputStream)
           (java.nio ByteBuffer)
           (java.nio.charset StandardCharsets)
           (java.nio.file.attribute FileTime)
           (java.time LocalDateTime)
           (java.util Arrays)
           (java.util.jar Attributes$Name JarEntry JarFile JarInputStream JarOutputStream Manifest)
           (java.util.zip Adler32 CRC32 CheckedInputStream CheckedOutputStream Checksum Deflater DeflaterInputStream
                          DeflaterOutputStream GZIPInputStream GZIPOutputStream Inflater InflaterInputStream
                          InflaterOutputStream ZipEntry ZipFile ZipInputStream ZipOutputStream)))

(defmacro show [label & body]
  `(println ~label (try (pr-str (do ~@body)) (catch Throwable e# (str "threw " (.getName (class e#)))))))

(defn utf-8 ^bytes [text] (.getBytes (str text) "UTF-8"))
(defn source ^InputStream [array] (ByteArrayInputStream. array))
(defn crc [^bytes array] (.getValue (doto (CRC32.) (.update array))))
(defn summary [^bytes array] [(alength array) (crc array)])
(defn joined ^bytes [& arrays] (byte-array (apply concat arrays)))
(defn altered [^bytes array at]
  (let [i (mod at (alength array))] (doto (aclone array) (aset i (byte (bit-xor (aget array i) 0x55))))))
(defn outcome [f] (try (f) (catch Exception e (symbol (.getSimpleName (class e))))))
(defn sample ^bytes [] (utf-8 (range 9000)))

(defn written ^bytes [wrap fill]
  (let [out (ByteArrayOutputStream.)]
    (with-open [^OutputStream stream (wrap out)] (fill stream))
    (.toByteArray out)))

(defn checksums []
  (doseq [^Checksum sum [(CRC32.) (Adler32.)]]
    (show "checksum"
          [(.getValue sum) (.getValue (doto sum (.update 300) (.update (sample) 3 100) (.update (byte-array 0))))
           (.getValue (doto sum .reset (.update (.asReadOnlyBuffer (ByteBuffer/wrap (sample) 1 9)))))])
    (show "range" (.update sum (byte-array 2) 1 2)))
  (show "checked" (let [in (CheckedInputStream. (source (sample)) (CRC32.))
                        out (CheckedOutputStream. (OutputStream/nullOutputStream) (Adler32.))]
                    [(.read in) (.skip in 5000) (.transferTo in out) (.getValue (.getChecksum in))
                     (.getValue (.getChecksum out))])))

(defn deflated ^bytes [^Deflater deflater ^bytes array]
  (written #(DeflaterOutputStream. % deflater) #(.write ^OutputStream % array)))

(defn codecs []
  (doseq [level [-1 0 1 9]]
    (let [deflater (Deflater. level (= level 1)), packed (deflated deflater (sample))]
      (show "level" [level (summary packed) (.getTotalIn deflater) (.getAdler deflater) (.finished deflater)
                     (summary (.readAllBytes (InflaterInputStream. (source packed) (Inflater. (= level 1)))))])))
  (show "retuned" (summary (deflated (doto (Deflater.) (.setLevel 2) (.setStrategy Deflater/HUFFMAN_ONLY)) (sample))))
  (show "dictionary" (let [packed (deflated (doto (Deflater.) (.setDictionary (utf-8 "words"))) (utf-8 "words!"))
                           inflater (doto (Inflater.) (.setInput (joined packed [1 2]))), out (byte-array 20)]
                       [(.inflate inflater out) (.needsDictionary inflater) (.getAdler inflater)
                        (.getBytesRead inflater)
                        (outcome #(.setDictionary inflater (utf-8 "other")))
                        (.inflate (doto inflater (.setDictionary (utf-8 "words"))) out)
                        (.finished inflater) (.getRemaining inflater) (.inflate inflater out)]))
  (show "buffers" (let [in (.flip (.put (ByteBuffer/allocateDirect 50000) (sample)))
                        packed (ByteBuffer/allocateDirect 50000), out (ByteBuffer/allocate 50000)]
                    [(.deflate (doto (Deflater.) (.setInput in) .finish) packed) (.remaining in)
                     (.inflate (doto (Inflater.) (.setInput (.flip packed))) out) (.remaining packed)]))
  (show "read-only" (.deflate (Deflater.) (.asReadOnlyBuffer (ByteBuffer/allocate 1))))
  (show "bad data" (try (.inflate (doto (Inflater.) (.setInput (sample))) (byte-array 9)) (catch Exception e (str e))))
  (show "bad settings"
        (map outcome [#(Deflater. 10) #(.setLevel (Deflater.) 10) #(.deflate (Deflater.) (byte-array 9) 0 9 1)]))
  (show "ended"
        (map outcome [#(.deflate (doto (Deflater.) .end .end) (byte-array 9)) #(.reset (doto (Inflater.) .close))]))
  (show "turned round"
        (summary (written #(InflaterOutputStream. %) #(io/copy (DeflaterInputStream. (source (sample))) %)))))

(defn gzip ^bytes [array] (written #(GZIPOutputStream. %) #(io/copy array %)))
(defn gunzip [array] (slurp (GZIPInputStream. (source array))))

(defn gzips []
  (show "gzip" [(vec (gzip "")) (summary (gzip (sample))) (count (gunzip (gzip (sample))))])
  (show "members" (gunzip (joined (gzip "a") (gzip "") (gzip "b") (utf-8 "trailing junk"))))
  (show "named" (gunzip (joined [31 -117 8 28 0 0 0 0 0 3 2 0 7 7] (utf-8 "n\u0000c\u0000") (drop 10 (gzip "text")))))
  (show "cut" (map #(outcome (fn [] (gunzip (Arrays/copyOf (gzip "text") (int %))))) [0 5 12 20]))
  (show "altered" (map #(outcome (fn [] (gunzip (altered (gzip "text") %)))) [0 2 4 10 -6 -1]))
  (show "flushed" (let [out (ByteArrayOutputStream.), stream (doto (GZIPOutputStream. out true) (.write 65) .flush)]
                    [(.read (GZIPInputStream. (source (.toByteArray out))))
                     (outcome #(doto stream .finish (.write 1)))]))
  (show "closed" (.read (doto (GZIPInputStream. (source (gzip "a"))) .close))))

(defn entry ^ZipEntry [^String name] (doto (ZipEntry. name) (.setTimeLocal (LocalDateTime/of 2020 5 17 10 30 21))))
(defn add [^ZipOutputStream zip entry content] (.putNextEntry zip entry) (.write zip (utf-8 content)))
(defn described [^ZipEntry e]
  [(.getName e) (.isDirectory e) (.getMethod e) (.getSize e) (.getCompressedSize e) (.getCrc e) (.getComment e)
   (str (.getTimeLocal e)) (some-> (.getExtra e) vec)])

(defn zip ^bytes [fill] (written #(ZipOutputStream. %) fill))

(defn small-zip ^bytes []
  (zip #(doto ^ZipOutputStream %
          (.setComment "whole")
          (add (entry "d/") "")
          (add (doto (entry "d/é.txt") (.setComment "note") (.setExtra (byte-array [9 9 1 0 5]))) "hello hello hello")
          (add (doto (entry "raw") (.setMethod ZipEntry/STORED) (.setSize 3) (.setCrc (crc (utf-8 "abc")))) "abc"))))

(defn streamed [array]
  (with-open [in (ZipInputStream. (source array))]
    (vec (for [^ZipEntry e (repeatedly #(.getNextEntry in)) :while e]
           [(.getSize e) (String. (.readAllBytes in) "UTF-8") (.available in) (described e)]))))

(defn listed [^File file array]
  (io/copy array file)
  (with-open [archive (ZipFile. file)]
    (mapv (fn [e] [(slurp (.getInputStream archive e)) (described e)]) (enumeration-seq (.entries archive)))))

(defn zips [^File file]
  (show "zip" (summary (small-zip)))
  (show "streamed" (streamed (small-zip)))
  (show "listed" (listed file (small-zip)))
  (show "lookups" (with-open [archive (ZipFile. file)]
                    [(.size archive) (.getComment archive) (str (.getEntry archive "d")) (.getEntry archive "e")
                     (.available (.getInputStream archive (ZipEntry. "d/é.txt")))
                     (mapv str (.toList (.stream archive)))]))
  (show "closed" (let [archive (ZipFile. file), in (.getInputStream archive (ZipEntry. "raw"))]
                   (.close archive)
                   [(outcome #(.size archive)) (outcome #(.read in))]))
  (show "after a script" (= (listed file (small-zip)) (listed file (joined (utf-8 "#!/bin/sh\n") (small-zip) [0 0]))))
  (show "empty" [(vec (zip identity)) (listed file (zip identity)) (streamed (utf-8 "no zip"))])
  (show "no archive" (map #(outcome (fn [] (listed file %))) [(byte-array 0) (sample) (Arrays/copyOf (small-zip) 200)]))
  (show "missing" (ZipFile. "/no/such.zip"))
  (show "altered directory"
        (map #(outcome (fn [] (count (listed file (altered (small-zip) %))))) [-27 -15 -12 -8 -76 -66 -48]))
  (show "altered data" (map #(outcome (fn [] (count (streamed (altered (small-zip) %))))) [8 32 38 42 46 97]))
  (show "misuse" (map #(outcome (fn [] (zip %)))
                      [#(.write ^OutputStream % 1) #(doto % (add (entry "a") "") (add (entry "a") ""))
                       #(add % (doto (entry "a") (.setMethod 0)) "")
                       #(add % (doto (entry "a") (.setMethod 0) (.setSize 1) (.setCrc 0)) "x")]))
  (show "times" (for [seconds [1600000001 5000000000]
                      :let [time (FileTime/fromMillis (* 1000 seconds))
                            array (zip #(add % (doto (ZipEntry. "t") (.setLastModifiedTime time)
                                                 (.setCreationTime time)) ""))
                            e (.getNextEntry (ZipInputStream. (source array)))]]
                  [(alength array) (.getTime e) (str (.getCreationTime e)) (.getLastAccessTime e)]))
  (show "exact time" (for [time [1600000001234 0]] (.getTime (doto (ZipEntry. "t") (.setTime time)))))
  (show "other charset"
        (let [array (written #(ZipOutputStream. % StandardCharsets/ISO_8859_1) #(add % (entry "é") ""))]
          [(str (.getNextEntry (ZipInputStream. (source array) StandardCharsets/ISO_8859_1)))
           (outcome #(listed file array))]))
  ;; As `zip -fz` writes it: each number that may be wide is in a zip64 field.
  (let [wide (byte-array (concat [80 75 3 4 45 0 0 0 0 0 0 0 33 0 67 -66 -73 -24] (repeat 8 -1) [1 0 20 0 122 1 0 16 0]
                                 [1 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 97]
                                 [80 75 1 2 45 0 45 0 0 0 0 0 0 0 33 0 67 -66 -73 -24] (repeat 8 -1) [1 0 28 0]
                                 (repeat 10 0) (repeat 4 -1) [122 1 0 24 0 1 0 0 0 0 0 0 0 1] (repeat 15 0)
                                 [80 75 6 6 44] (repeat 7 0) [45 0 45 0] (repeat 8 0)
                                 (mapcat #(cons % (repeat 7 0)) [1 1 75 52])
                                 [80 75 6 7 0 0 0 0 127] (repeat 7 0) [1 0 0 0 80 75 5 6 0 0 0 0] (repeat 12 -1)
                                 [0 0]))]
    (show "zip64" [(listed file wide) (streamed wide)])))

(defn manifest ^Manifest [text] (Manifest. (source (utf-8 text))))
(defn text-of [^Manifest m] (String. (written identity #(.write m %)) "UTF-8"))

(defn jars [^File file]
  (let [m (manifest (str "Main-Class: a.\r\n b\nmanifest-version: 1.0\nMulti-Release: true\n\n"
                         "Name: z.txt\nK: v\n\n\nName: a\nLong: " (apply str (repeat 90 "é")) "\nLost: x"))]
    (show "manifest" [(.getValue (.getMainAttributes m) Attributes$Name/MAIN_CLASS) (= m (manifest (text-of m)))
                      (mapv str (keys (.getMainAttributes m))) (summary (utf-8 (text-of m))) (= m (.clone m))])
    (show "no version" (text-of (manifest "A: b\n")))
    (show "bad manifests" (map #(outcome (fn [] (manifest %))) ["A:b\n" " x\n" "A b: c\n" "A: b\n\nB: c\n"]))
    (show "bad keys" (map outcome [#(.put (.getMainAttributes m) "a" "b") #(Attributes$Name. "")]))
    (io/copy (written #(JarOutputStream. % m)
                      #(doseq [name ["z.txt" "META-INF/versions/9/z.txt" "META-INF/versions/99/z.txt"]]
                         (add % (JarEntry. (entry name)) name)))
             file)
    (with-open [in (JarInputStream. (io/input-stream file))]
      (show "jar stream" [(= m (.getManifest in)) (.read in) (.getValue (.getAttributes (.getNextJarEntry in)) "k")]))
    (doseq [version [(JarFile/baseVersion) (JarFile/runtimeVersion)]]
      (with-open [jar (JarFile. file true ZipFile/OPEN_READ version)]
        (show "jar" (let [e (.getJarEntry jar "z.txt")]
                      [(= m (.getManifest jar)) (str (.getVersion jar)) (.getName e) (.getRealName e)
                       (slurp (.getInputStream jar e)) (mapv JarEntry/.getRealName (.toList (.versionedStream jar)))
                       (vec (.getExtra ^ZipEntry (.nextElement (.entries jar))))]))))))

(defn -main []
  (let [file (File/createTempFile "archives" ".zip")]
    (checksums)
    (codecs)
    (gzips)
    (zips file)
    (jars file)
    (io/delete-file file)))
