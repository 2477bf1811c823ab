(ns java.util.zip.zip-input-stream
  "Reading a zip archive from its start, by the local headers."
  (:require [java.io.stream-parts :refer [check-open skip-by-reading]]
            [java.util.zip.bytes :refer [i64 u16 u32]]
            [java.util.zip.format :as format :refer [damaged max-32]]
            [java.util.zip.zip-entry :as entry]
            [kiln.class :refer [defclass]])
  (:import (java.io EOFException InputStream PushbackInputStream)
           (java.nio.charset Charset StandardCharsets)
           (java.util Objects)
           (java.util.zip CRC32 Inflater InflaterInputStream ZipEntry)))

(def ^:private ^:const buffer-size 4096)

(defn- next-bytes
  "Nil if the stream ends first."
  ^bytes [^PushbackInputStream in ^long size]
  (let [array (byte-array size)]
    (loop [stored 0]
      (if (== stored size)
        array
        (let [n (.read in array (int stored) (int (- size stored)))]
          (when-not (neg? n) (recur (+ stored n))))))))

(defn- read-exactly ^bytes [in ^long size] (or (next-bytes in size) (throw (EOFException.))))

(defn- claims-zip64? [header] (== max-32 (long (max (:size header) (:packed-size header)))))

(defn- widen
  "In a local header, the zip64 field has both sizes if it has either."
  [header]
  (if (claims-zip64? header)
    (format/widen (assoc header :size max-32, :packed-size max-32) [:size :packed-size])
    header))

(defn- read-header
  "The next local header, or nil if something else comes."
  [in charset]
  (when-let [fixed (next-bytes in format/local-header-size)]
    (when (== format/local-header (u32 fixed 0))
      (let [flags (u16 fixed 6), method (u16 fixed 8)
            header {:name (or (format/decode-text (read-exactly in (u16 fixed 26)) flags charset)
                              (damaged "invalid LOC header (bad entry name)"))
                    :extra (when (pos? (u16 fixed 28)) (read-exactly in (u16 fixed 28)))
                    :method method, :stamp (u32 fixed 10)
                    :crc (u32 fixed 14), :packed-size (u32 fixed 18), :size (u32 fixed 22)}]
        (cond (bit-test flags format/encrypted-bit) (damaged "encrypted ZIP entry not supported")
              (not (bit-test flags format/descriptor-bit)) (widen header)
              (== method format/deflated) (dissoc header :crc)
              :else (damaged "only DEFLATED entries can have EXT descriptor"))))))

(defn- read-descriptor
  "The totals that follow the data. Their signature is optional."
  [in header found]
  (let [wide? (or (>= (long (max (:size found) (:packed-size found))) max-32)
                  (and (claims-zip64? header)
                       (some #(= format/zip64-tag (first %)) (format/extra-fields (:extra header)))))
        next-32 #(u32 (read-exactly in 4) 0)
        next-size (if wide? #(i64 (read-exactly in 8) 0) next-32)
        first-word (next-32)
        crc (if (== first-word format/data-descriptor) (next-32) first-word)
        packed-size (next-size)]
    {:crc crc, :packed-size packed-size, :size (next-size)}))

;; `header` is nil once the data of the entry has been read. `unread` counts down that of a stored entry.
(defclass java.util.zip.ZipInputStream [^PushbackInputStream in ^Charset charset ^CRC32 crc
                                        ^:unsynchronized-mutable ^ZipEntry current
                                        ^:unsynchronized-mutable header
                                        ^:unsynchronized-mutable ^long unread
                                        ^:unsynchronized-mutable ^boolean closed] :extends InflaterInputStream
  (new [_ ^InputStream source] (this/new source StandardCharsets/UTF_8))
  (new [_ ^InputStream source ^Charset given] (this/new (PushbackInputStream. source buffer-size) given (CRC32.)))
  (^:private new [_ ^PushbackInputStream in ^Charset charset ^CRC32 crc]
    (super/new in (Inflater. true) buffer-size)
    (Objects/requireNonNull charset "charset is null"))

  (^ZipEntry createZipEntry [_ ^String name] (ZipEntry. name))
  (^ZipEntry getNextEntry [this]
    (.closeEntry this)
    (.reset crc)
    (.reset inf)
    (when-let [found (read-header in charset)]
      (set! current (entry/set-header! (.createZipEntry this (:name found)) found))
      (set! header found)
      (set! unread (long (:size found)))
      current))
  (^void closeEntry [this]
    (check-open closed)
    (when header (skip-by-reading this Long/MAX_VALUE)))

  (^int read [this ^bytes array ^int offset ^int length]
    (check-open closed)
    (Objects/checkFromIndexSize offset length (alength array))
    (cond (zero? length) 0
          (nil? header) -1
          (== format/stored (:method header)) (.readStored this array offset length)
          (== format/deflated (:method header))
          (let [n (super/.read this array offset length)]
            (if (neg? n) (.endDeflated this) (.update crc array offset n))
            n)
          :else (damaged "invalid compression method")))
  (^:private ^long readStored [_ ^bytes array ^int offset ^int length]
    (if (zero? unread)
      (do (set! header nil) -1)
      (let [n (.read in array offset (int (min length unread)))]
        (when (neg? n) (damaged "unexpected EOF"))
        (.update crc array offset n)
        (set! unread (- unread n))
        (when (zero? unread) (entry/check-totals header (assoc header :crc (.getValue crc))))
        n)))
  (^:private ^void endDeflated [_]
    (let [unused (.getRemaining inf)
          found {:crc (.getValue crc), :size (.getBytesWritten inf), :packed-size (.getBytesRead inf)}]
      (.unread in buf (int (- len unused)) unused)
      (.setInput inf buf 0 0)
      (let [claimed (if (:crc header) header (read-descriptor in header found))]
        (entry/set-totals! current claimed)
        (entry/check-totals claimed found))
      (set! header nil)))

  (^int available [_]
    (check-open closed)
    (if (and current (nil? header)) 0 1))
  (^void close [this]
    (.end inf)
    (super/.close this)
    (set! closed true)))
