(ns java.util.zip.zip-output-stream
  "Writing a zip archive."
  (:require [java.io.stream-parts :refer [check-open]]
            [java.util.zip.bytes :refer [record]]
            [java.util.zip.deflater-output-stream :refer [adopt-deflater deflate-rest]]
            [java.util.zip.format :as format :refer [damaged max-16 max-32]]
            [java.util.zip.times :as times]
            [java.util.zip.zip-entry :as entry]
            [kiln.class :refer [defclass]])
  (:import (java.io ByteArrayOutputStream OutputStream)
           (java.nio.charset Charset StandardCharsets)
           (java.util HashSet Objects)
           (java.util.zip CRC32 Deflater DeflaterOutputStream ZipEntry)))

(def ^:private ^:const zip64-version 45)

(defn- wide? [number] (>= (long number) max-32))
(defn- narrow ^long [number] (min (long number) max-32))
(defn- has-descriptor? [header] (bit-test (:flags header) format/descriptor-bit))

(defn- version ^long [header zip64-numbers]
  (cond (seq zip64-numbers) zip64-version
        (== format/stored (:method header)) 10
        :else 20))

(defn- extra-data
  "The entry's own fields come last, without those that the writer makes anew."
  ^bytes [header zip64-numbers central?]
  (let [out (ByteArrayOutputStream. 0)]
    (when (seq zip64-numbers)
      (.writeBytes out (record 2 format/zip64-tag, 2 (* 8 (count zip64-numbers))))
      (doseq [number zip64-numbers] (.writeBytes out (record 8 number))))
    (some->> (times/extra-field (:exact-times header) central?) (.writeBytes out))
    (doseq [[tag ^bytes field] (format/extra-fields (:extra header))
            :when (not (or (= tag format/zip64-tag) (= tag format/unix-times-tag)))]
      (.writeBytes out (if tag (record 2 tag, 2 (alength field), :bytes field) field)))
    (.toByteArray out)))

(defn- check-length [name-bytes extra remark]
  (when (> (+ format/central-header-size (count name-bytes) (count extra) (count remark)) max-16)
    (damaged "invalid CEN header (bad header size)")))

(defn- local-header ^bytes [{:keys [flags method stamp ^bytes name-bytes] :as header}]
  (let [{:keys [crc size packed-size]} (if (has-descriptor? header) {:crc 0, :size 0, :packed-size 0} header)
        zip64 (when (or (wide? size) (wide? packed-size)) [size packed-size])
        extra (extra-data header zip64 false)]
    (check-length name-bytes extra nil)
    (record 4 format/local-header, 2 (version header zip64), 2 flags, 2 method, 4 stamp
            4 crc, 4 (if zip64 max-32 packed-size), 4 (if zip64 max-32 size)
            2 (alength name-bytes), 2 (alength extra), :bytes name-bytes, :bytes extra)))

(defn- data-descriptor ^bytes [{:keys [crc size packed-size]}]
  (let [width (if (or (wide? size) (wide? packed-size)) 8 4)]
    (record 4 format/data-descriptor, 4 crc, width packed-size, width size)))

(defn- central-header
  ^bytes [{:keys [flags method stamp crc size packed-size offset unix-mode ^bytes name-bytes] :as header} charset]
  (let [zip64 (filterv wide? [size packed-size offset])
        extra (extra-data header zip64 true)
        remark (some-> (:remark header) (format/encode-text charset))]
    (check-length name-bytes extra remark)
    (record 4 format/central-header, 1 (version header zip64), 1 (if unix-mode format/unix-system 0)
            2 (version header zip64), 2 flags, 2 method, 4 stamp, 4 crc, 4 (narrow packed-size), 4 (narrow size)
            2 (alength name-bytes), 2 (alength extra), 2 (count remark)
            6 0                         ; the disk, and the attributes that are not those of Unix
            2 (or unix-mode 0), 4 (narrow offset), :bytes name-bytes, :bytes extra, :bytes remark)))

(defn- end-records ^bytes [entry-count size offset remark]
  (record :bytes (when (or (>= entry-count max-16) (wide? size) (wide? offset))
                   (record 4 format/zip64-end-record, 8 (- format/zip64-end-record-size 12)
                           2 zip64-version, 2 zip64-version, 8 0, 8 entry-count, 8 entry-count, 8 size, 8 offset
                           4 format/zip64-locator, 4 0, 8 (+ offset size), 4 1))
          4 format/end-record, 4 0, 2 (min entry-count max-16), 2 (min entry-count max-16)
          4 (narrow size), 4 (narrow offset), 2 (count remark), :bytes remark))

(defn- complete-stored
  "The data of a stored entry has no end of its own, so its header must tell everything."
  [{:keys [size packed-size crc] :as header}]
  (when (and (not= -1 size) (not= -1 packed-size) (not= size packed-size))
    (damaged "STORED entry where compressed != uncompressed size"))
  (when (or (= -1 size packed-size) (= -1 crc)) (damaged "STORED entry missing size, compressed size, or crc-32"))
  (let [known (max size packed-size)] (assoc header :size known, :packed-size known)))

(defn- planned-header [entry charset offset]
  (let [header (entry/header-of entry)
        stored? (== format/stored (:method header))
        known? (or stored? (and (:insists-on-packed-size header)
                                (not-any? #(= -1 (header %)) [:size :packed-size :crc])))]
    (assoc (cond-> header stored? complete-stored)
           :name-bytes (format/encode-text (:name header) charset)
           :offset offset
           :flags (cond-> 0
                    (not known?) (bit-set format/descriptor-bit)
                    (= charset StandardCharsets/UTF_8) (bit-set format/utf-8-bit)))))

;; `header` describes the entry that is being written, and `written` those before it, each beside its ZipEntry.
(defclass java.util.zip.ZipOutputStream [^OutputStream out ^Charset charset ^Deflater deflater ^CRC32 crc ^HashSet names
                                         ^:unsynchronized-mutable written
                                         ^:unsynchronized-mutable ^ZipEntry current
                                         ^:unsynchronized-mutable header
                                         ^:unsynchronized-mutable ^long position
                                         ^:unsynchronized-mutable ^long stored-size
                                         ^:unsynchronized-mutable ^long default-method
                                         ^:unsynchronized-mutable ^bytes remark
                                         ^:unsynchronized-mutable ^boolean finished
                                         ^:unsynchronized-mutable ^boolean closed] :extends DeflaterOutputStream
  (def ^int STORED 0)
  (def ^int DEFLATED 8)

  (new [_ ^OutputStream target] (this/new target StandardCharsets/UTF_8))
  (new [this ^OutputStream out ^Charset charset]
    (super/new out (Deflater. Deflater/DEFAULT_COMPRESSION true))
    (Objects/requireNonNull charset "charset is null")
    (set! deflater (adopt-deflater this))
    (set! crc (CRC32.))
    (set! names (HashSet.))
    (set! written [])
    (set! default-method format/deflated))

  (^void setComment [_ ^String text]
    (let [^bytes encoded (some-> text (format/encode-text charset))]
      (when (> (count encoded) max-16) (throw (IllegalArgumentException. "ZIP file comment too long")))
      (set! remark encoded)))
  (^void setMethod [_ ^int method]
    (when-not (or (== method format/stored) (== method format/deflated))
      (throw (IllegalArgumentException. "invalid compression method")))
    (set! default-method method))
  (^void setLevel [_ ^int level] (.setLevel deflater level))

  (^:private ^void emit [_ ^bytes array]
    (.write out array 0 (alength array))
    (set! position (+ position (alength array))))

  (^void putNextEntry [this ^ZipEntry entry]
    (check-open closed)
    (.closeEntry this)
    (when (== -1 (:stamp (entry/header-of entry))) (.setTime entry (System/currentTimeMillis)))
    (when (== -1 (.getMethod entry)) (.setMethod entry default-method))
    (let [planned (planned-header entry charset position)]
      (when-not (.add names (:name planned)) (damaged "duplicate entry: " (:name planned)))
      (.emit this (local-header planned))
      (set! current entry)
      (set! header planned)))
  (^void write [this ^bytes array ^int offset ^int length]
    (locking this
      (check-open closed)
      (Objects/checkFromIndexSize offset length (alength array))
      (when (pos? length)
        (cond (nil? header) (damaged "no current ZIP entry")
              (== format/deflated (:method header)) (super/.write this array offset length)
              (> (+ stored-size length) (long (:size header))) (damaged "attempt to write past end of STORED entry")
              :else (do (.write out array offset length)
                        (set! stored-size (+ stored-size length))))
        (.update crc array offset length))))
  (^:private endData [this]
    (if (== format/stored (:method header))
      {:crc (.getValue crc), :size stored-size, :packed-size stored-size}
      (do (deflate-rest this)
          {:crc (.getValue crc), :size (.getBytesRead deflater), :packed-size (.getBytesWritten deflater)})))
  (^void closeEntry [this]
    (check-open closed)
    (when header
      (let [totals (.endData this)]
        (if (has-descriptor? header) (.emit this (data-descriptor totals)) (entry/check-totals header totals))
        (set! position (+ position (long (:packed-size totals))))
        (set! written (conj written [(merge header totals) (entry/set-totals! current totals)])))
      (.reset deflater)
      (.reset crc)
      (set! stored-size 0)
      (set! header nil)))

  (^void finish [this]
    (check-open closed)
    (when-not finished
      (.closeEntry this)
      (let [start position]
        ;; A comment may be set after its entry has been written.
        (doseq [[done ^ZipEntry entry] written]
          (.emit this (central-header (assoc done :remark (.getComment entry)) charset)))
        (.emit this (end-records (count written) (- position start) start remark)))
      (set! finished true)))
  (^void close [this]
    (try (super/.close this)
         (finally (set! closed true)))))
