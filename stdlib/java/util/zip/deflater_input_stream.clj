(ns java.util.zip.deflater-input-stream
  "A stream that compresses what it reads."
  (:require [java.io.stream-parts :refer [check-open read-one skip-by-reading]]
            [java.util.zip.bytes :refer [new-buffer]]
            [kiln.class :refer [defclass]])
  (:import (java.io FilterInputStream IOException InputStream)
           (java.util Objects)
           (java.util.zip Deflater)))

(defclass java.util.zip.DeflaterInputStream [^InputStream in ^Deflater deflater ^bytes buffer ^boolean owns-deflater
                                             ^:unsynchronized-mutable ^boolean at-end
                                             ^:unsynchronized-mutable ^boolean closed] :extends FilterInputStream
  (new [_ ^InputStream source] (this/new source (Deflater.)) (set! owns-deflater true))
  (new [_ ^InputStream source ^Deflater given] (this/new source given 512))
  (new [_ ^InputStream in ^Deflater deflater ^int size]
    (super/new in)
    (Objects/requireNonNull deflater)
    (set! buffer (new-buffer size)))

  (^int read [this] (read-one this))
  (^int read [this ^bytes array ^int offset ^int length]
    (check-open closed)
    (Objects/checkFromIndexSize offset length (alength array))
    (loop [stored 0]
      (cond (== stored length) stored
            (.finished deflater) (if (pos? stored) stored (do (set! at-end true) -1))
            :else (do (when (.needsInput deflater) (.refill this))
                      (recur (+ stored (.deflate deflater array (int (+ offset stored)) (int (- length stored)))))))))
  (^:private ^void refill [_]
    (let [n (.read in buffer 0 (alength buffer))]
      (if (neg? n) (.finish deflater) (.setInput deflater buffer 0 n))))
  (^int available [_]
    (check-open closed)
    (if at-end 0 1))
  (^long skip [this ^long wanted]
    (when (neg? wanted) (throw (IllegalArgumentException. "negative skip length")))
    (check-open closed)
    (skip-by-reading this (min wanted Integer/MAX_VALUE)))
  (^void close [_]
    (when-not closed
      (set! closed true)
      (when owns-deflater (.end deflater))
      (.close in)))

  (^boolean markSupported [_] false)
  (^void mark [_ ^int _limit])
  (^void reset [_] (throw (IOException. "mark/reset not supported"))))
