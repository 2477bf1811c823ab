(ns java.util.zip.inflater-output-stream
  "A stream that decompresses what is written to it."
  (:require [java.io.stream-parts :refer [check-open write-one]]
            [java.util.zip.bytes :refer [new-buffer]]
            [java.util.zip.inflater :refer [inflate-for-stream]]
            [kiln.class :refer [defclass]])
  (:import (java.io FilterOutputStream OutputStream)
           (java.util Objects)
           (java.util.zip Inflater ZipException)))

(defclass java.util.zip.InflaterOutputStream [^OutputStream out ^Inflater inflater ^bytes buffer ^boolean owns-inflater
                                              ^:unsynchronized-mutable ^boolean closed] :extends FilterOutputStream
  (new [_ ^OutputStream target] (this/new target (Inflater.)) (set! owns-inflater true))
  (new [_ ^OutputStream target ^Inflater given] (this/new target given 512))
  (new [_ ^OutputStream out ^Inflater inflater ^int size]
    (super/new out)
    (Objects/requireNonNull inflater)
    (set! buffer (new-buffer size)))

  (^void write [this ^int number] (write-one this number))
  (^void write [this ^bytes array ^int offset ^int length]
    (check-open closed)
    (Objects/checkFromIndexSize offset length (alength array))
    (when (pos? length)
      (.setInput inflater array offset length)
      (.drain this)
      (when (.needsDictionary inflater) (throw (ZipException. "ZLIB dictionary missing")))))
  (^:private ^void drain [_]
    (loop []
      (let [n (inflate-for-stream inflater buffer 0 (alength buffer))]
        (when (pos? n)
          (.write out buffer 0 (int n))
          (recur)))))
  (^void flush [this]
    (check-open closed)
    (when-not (.finished inflater) (.drain this))
    (.flush out))
  (^void finish [this]
    (.flush this)
    (when owns-inflater (.end inflater)))
  (^void close [this]
    (when-not closed
      (try (.finish this)
           (finally (set! closed true)
                    (.close out))))))
