(ns java.util.zip.gzip-output-stream
  "Writing the gzip format of RFC 1952."
  (:require [java.util.zip.bytes :refer [record]]
            [java.util.zip.deflater-output-stream :refer [adopt-deflater deflate-rest]]
            [kiln.class :refer [defclass]])
  (:import (java.io OutputStream)
           (java.util.zip CRC32 Deflater DeflaterOutputStream GZIPInputStream)))

(def ^:private ^:const unknown-system 255)

(defclass java.util.zip.GZIPOutputStream [^OutputStream out ^Deflater deflater ^CRC32 crc] :extends DeflaterOutputStream
  (new [_ ^OutputStream target] (this/new target 512 false))
  (new [_ ^OutputStream target ^boolean sync-flush] (this/new target 512 sync-flush))
  (new [_ ^OutputStream target ^int size] (this/new target size false))
  (new [this ^OutputStream out ^int size ^boolean sync-flush]
    (super/new out (Deflater. Deflater/DEFAULT_COMPRESSION true) size sync-flush)
    (set! deflater (adopt-deflater this))
    (set! crc (CRC32.))
    ;; No flags, no time, and no hint of the level.
    (.write out (record 2 GZIPInputStream/GZIP_MAGIC, 1 Deflater/DEFLATED, 1 0, 4 0, 1 0, 1 unknown-system)))

  (^void write [this ^bytes array ^int offset ^int length]
    (locking this
      (super/.write this array offset length)
      (.update crc array offset length)))
  (^void finish [this]
    (when-not (.finished deflater)
      (deflate-rest this)
      (.write out (record 4 (.getValue crc), 4 (.getBytesRead deflater))))))
