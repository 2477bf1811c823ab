(ns java.util.zip.gzip-input-stream
  "Reading the gzip format of RFC 1952."
  (:require [java.io.stream-parts :refer [check-open]]
            [kiln.class :refer [defclass]])
  (:import (java.io EOFException IOException InputStream)
           (java.util.zip CRC32 Inflater InflaterInputStream ZipException)))

(def ^:private ^:const deflated 8)

;; The bits of a header's flags.
(def ^:private ^:const has-crc 1)
(def ^:private ^:const has-extra 2)
(def ^:private ^:const has-name 3)
(def ^:private ^:const has-comment 4)

(defclass java.util.zip.GZIPInputStream [^InputStream in ^CRC32 crc
                                         ^:unsynchronized-mutable ^boolean at-end
                                         ^:unsynchronized-mutable ^boolean closed] :extends InflaterInputStream
  (def ^int GZIP_MAGIC 0x8b1f)

  (new [_ ^InputStream source] (this/new source 8192))
  (new [this ^InputStream in ^int size]
    (super/new in (Inflater. true) size)
    (set! crc (CRC32.))
    (.readHeader this (.nextByte this)))

  (^int read [this ^bytes array ^int offset ^int length]
    (check-open closed)
    (loop []
      (if at-end
        -1
        (let [n (super/.read this array offset length)]
          (if (neg? n)
            (do (.readTrailer this)
                (set! at-end (not (.findsMember this)))
                (recur))
            (do (.update crc array offset n)
                n))))))
  (^int available [_]
    (check-open closed)
    (if at-end 0 1))
  (^void close [this]
    (.end inf)
    (super/.close this)
    (set! closed true))

  ;; A byte outside the compressed data, which the inflater may have been given already, or -1.
  (^:private ^long byteOrEnd [_]
    (let [unused (.getRemaining inf)]
      (if (pos? unused)
        (do (.setInput inf buf (int (inc (- len unused))) (int (dec unused)))
            (bit-and (aget buf (- len unused)) 0xFF))
        (.read in))))
  (^:private ^long nextByte [this]
    (let [number (.byteOrEnd this)]
      (when (neg? number) (throw (EOFException.)))
      (.update crc (int number))
      number))
  (^:private ^long nextNumber [this ^long size]
    (loop [i 0, number 0]
      (if (< i size) (recur (inc i) (bit-or number (bit-shift-left (.nextByte this) (* 8 i)))) number)))
  (^:private ^void readHeader [this ^long first-byte]
    (.reset crc)
    (.update crc (int first-byte))
    (when-not (== GZIPInputStream/GZIP_MAGIC (bit-or first-byte (bit-shift-left (.nextByte this) 8)))
      (throw (ZipException. "Not in GZIP format")))
    (when-not (== deflated (.nextByte this)) (throw (ZipException. "Unsupported compression method")))
    (let [flags (.nextByte this)]
      (.nextNumber this 6)              ; the time, the level and the system
      (when (bit-test flags has-extra) (dotimes [_ (.nextNumber this 2)] (.nextByte this)))
      (when (bit-test flags has-name) (while (pos? (.nextByte this))))
      (when (bit-test flags has-comment) (while (pos? (.nextByte this))))
      (when (and (bit-test flags has-crc) (not (== (bit-and (.getValue crc) 0xFFFF) (.nextNumber this 2))))
        (throw (ZipException. "Corrupt GZIP header"))))
    (.reset crc))
  (^:private ^void readTrailer [this]
    (when-not (and (== (.getValue crc) (.nextNumber this 4))
                   (== (bit-and (.getBytesWritten inf) 0xFFFFFFFF) (.nextNumber this 4)))
      (throw (ZipException. "Corrupt GZIP trailer"))))
  ;; Files may be joined. As on the JVM, anything else that follows is ignored.
  (^:private ^boolean findsMember [this]
    (try (let [first-byte (.byteOrEnd this)]
           (when-not (neg? first-byte)
             (.readHeader this first-byte)
             (let [unused (.getRemaining inf)]
               (.reset inf)
               (when (pos? unused) (.setInput inf buf (int (- len unused)) unused))))
           (not (neg? first-byte)))
         (catch IOException _ false))))
