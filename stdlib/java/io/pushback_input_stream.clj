(ns java.io.pushback-input-stream
  "A stream that takes bytes back."
  (:require [java.io.stream-parts :refer [check-open]]
            [kiln.class :refer [defclass]])
  (:import (java.io FilterInputStream IOException InputStream)
           (java.util Objects)))

;; The bytes that have been taken back are those of `pushed` from `start` on.
(defclass java.io.PushbackInputStream [^InputStream in ^bytes pushed
                                       ^:unsynchronized-mutable ^long start
                                       ^:unsynchronized-mutable ^boolean closed] :extends FilterInputStream
  (new [_ ^InputStream source] (this/new source 1))
  (new [_ ^InputStream in ^int size]
    (super/new in)
    (when-not (pos? size) (throw (IllegalArgumentException. "size <= 0")))
    (set! pushed (byte-array size))
    (set! start (long size)))
  (^:private ^long held [_]
    (check-open closed)
    (- (alength pushed) start))
  (^:private ^void makeRoom [_ ^long size]
    (check-open closed)
    (when (> size start) (throw (IOException. "Push back buffer is full")))
    (set! start (- start size)))

  (^void unread [this ^int number]
    (.makeRoom this 1)
    (aset pushed start (unchecked-byte number)))
  (^void unread [this ^bytes array] (.unread this array 0 (alength array)))
  (^void unread [this ^bytes array ^int offset ^int length]
    (.makeRoom this length)
    (System/arraycopy array offset pushed start length))

  (^int read [_]
    (check-open closed)
    (if (< start (alength pushed)) (bit-and (aget pushed (dec (set! start (inc start)))) 0xFF) (.read in)))
  (^int read [this ^bytes array ^int offset ^int length]
    (let [n (min length (.held this))]
      (Objects/checkFromIndexSize offset length (alength array))
      (System/arraycopy pushed start array offset n)
      (set! start (+ start n))
      (let [more (if (< n length) (long (.read in array (int (+ offset n)) (int (- length n)))) 0)]
        (if (and (neg? more) (pos? n)) n (+ n more)))))
  (^long skip [this ^long wanted]
    (let [n (max 0 (min wanted (.held this)))]
      (set! start (+ start n))
      (if (< n wanted) (+ n (.skip in (- wanted n))) n)))
  (^int available [this] (min (+ (.held this) (.available in)) Integer/MAX_VALUE))
  (^void close [_]
    (when-not closed
      (.close in)
      (set! closed true)))

  (^boolean markSupported [_] false)
  (^void mark [_ ^int _limit])
  (^void reset [_] (throw (IOException. "mark/reset not supported"))))
