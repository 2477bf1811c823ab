(ns java.util.zip.inflater-input-stream
  "A stream that decompresses what it reads."
  (:require [java.io.stream-parts :refer [check-open read-one skip-by-reading]]
            [java.util.zip.bytes :refer [new-buffer]]
            [java.util.zip.inflater :refer [inflate-for-stream]]
            [kiln.class :refer [defclass]])
  (:import (java.io EOFException FilterInputStream IOException InputStream)
           (java.util Objects)
           (java.util.zip Inflater)))

(defclass java.util.zip.InflaterInputStream [^InputStream in
                                             ^:public ^Inflater inf
                                             ^:public ^bytes buf
                                             ^:public ^:unsynchronized-mutable ^int len
                                             ^boolean owns-inflater
                                             ^:unsynchronized-mutable ^boolean at-end
                                             ^:unsynchronized-mutable ^boolean closed] :extends FilterInputStream
  (new [_ ^InputStream source] (this/new source (Inflater.)) (set! owns-inflater true))
  (new [_ ^InputStream source ^Inflater inflater] (this/new source inflater 512))
  (new [_ ^InputStream in ^Inflater inf ^int size]
    (super/new in)
    (Objects/requireNonNull inf)
    (set! buf (new-buffer size)))

  (^int read [this] (read-one this))
  (^int read [this ^bytes array ^int offset ^int length]
    (check-open closed)
    (Objects/checkFromIndexSize offset length (alength array))
    (if (zero? length)
      0
      (loop []
        (if (or (.finished inf) (.needsDictionary inf))
          (do (set! at-end true) -1)
          ;; It may hold output though it has used up its input.
          (let [n (inflate-for-stream inf array offset length)]
            (if (pos? n)
              n
              (do (when (and (.needsInput inf) (not (.finished inf)) (not (.needsDictionary inf))) (.fill this))
                  (recur))))))))
  (^void fill [_]
    (check-open closed)
    (set! len (.read in buf 0 (alength buf)))
    (when (neg? len) (throw (EOFException. "Unexpected end of ZLIB input stream")))
    (.setInput inf buf 0 len))
  (^int available [_]
    (check-open closed)
    (if at-end 0 1))
  (^long skip [this ^long wanted]
    (when (neg? wanted) (throw (IllegalArgumentException. "negative skip length")))
    (check-open closed)
    (skip-by-reading this (min wanted Integer/MAX_VALUE)))
  (^void close [_]
    (when-not closed
      (when owns-inflater (.end inf))
      (.close in)
      (set! closed true)))

  (^boolean markSupported [_] false)
  (^void mark [_ ^int _limit])
  (^void reset [_] (throw (IOException. "mark/reset not supported"))))
