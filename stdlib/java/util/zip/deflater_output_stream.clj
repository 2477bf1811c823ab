(ns java.util.zip.deflater-output-stream
  "A stream that compresses what is written to it."
  (:require [java.io.stream-parts :refer [write-one]]
            [java.util.zip.bytes :refer [new-buffer]]
            [kiln.class :refer [defclass]])
  (:import (java.io FilterOutputStream IOException OutputStream)
           (java.util Objects)
           (java.util.zip Deflater)))

(def ^:private ^:const least-flush-room "With less, zlib would write the marker of a flush for ever." 7)

(defclass java.util.zip.DeflaterOutputStream [^OutputStream out ^Deflater deflater ^bytes buffer ^boolean sync-flush
                                              ^:unsynchronized-mutable ^boolean owns-deflater
                                              ^:unsynchronized-mutable ^boolean closed] :extends FilterOutputStream
  (new [_ ^OutputStream target] (this/new target false))
  (new [_ ^OutputStream target ^boolean sync?] (this/new target (Deflater.) 512 sync?) (set! owns-deflater true))
  (new [_ ^OutputStream target ^Deflater given] (this/new target given 512 false))
  (new [_ ^OutputStream target ^Deflater given ^boolean sync?] (this/new target given 512 sync?))
  (new [_ ^OutputStream target ^Deflater given ^int size] (this/new target given size false))
  (new [_ ^OutputStream out ^Deflater deflater ^int size ^boolean sync-flush]
    (super/new out)
    (Objects/requireNonNull deflater)
    (set! buffer (new-buffer size)))

  (^void write [this ^int number] (write-one this number))
  (^void write [this ^bytes array] (.write this array 0 (alength array)))
  (^void write [this ^bytes array ^int offset ^int length]
    (when (.finished deflater) (throw (IOException. "write beyond end of stream")))
    (Objects/checkFromIndexSize offset length (alength array))
    (when (pos? length)
      (.setInput deflater array offset length)
      (while (not (or (.needsInput deflater) (.finished deflater))) (.deflate this))))
  (^void deflate [_]
    (let [n (.deflate deflater buffer 0 (alength buffer))]
      (when (pos? n) (.write out buffer 0 n))))
  (^void flush [_]
    (when (and sync-flush (not (.finished deflater)))
      (let [^bytes room (if (< (alength buffer) least-flush-room) (byte-array 512) buffer)]
        (loop []
          (let [n (.deflate deflater room 0 (alength room) Deflater/SYNC_FLUSH)]
            (when (pos? n) (.write out room 0 n))
            (when (== n (alength room)) (recur))))))
    (.flush out))
  (^void finish [this] (.deflateRest this))
  (^:private ^void deflateRest [this]
    (.finish deflater)
    (while (not (.finished deflater)) (.deflate this)))
  (^void close [this]
    (when-not closed
      (set! closed true)
      (try (.finish this)
           (finally (when owns-deflater (.end deflater))
                    (.close out))))))

;; For the subclasses, which make a Deflater of their own and frame its output.

(defn adopt-deflater ^Deflater [^DeflaterOutputStream stream]
  (set! (.-owns-deflater stream) true)
  (.-deflater stream))

(defn deflate-rest [^DeflaterOutputStream stream] (.deflateRest stream))
