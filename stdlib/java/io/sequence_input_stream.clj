(ns java.io.sequence-input-stream
  "Several streams, read one after the other."
  (:require [java.util.collections]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException InputStream)
           (java.util Collections Enumeration Objects)))

(defclass java.io.SequenceInputStream [^Enumeration streams ^:unsynchronized-mutable ^InputStream in]
  :extends InputStream
  (new [this ^Enumeration streams] (.openNext this))
  (new [_ ^InputStream a ^InputStream b] (this/new (Collections/enumeration [a b])))
  (^:private ^void openNext [_]
    (set! in (when (.hasMoreElements streams) (cast InputStream (Objects/requireNonNull (.nextElement streams))))))
  ;; The first result of (f stream) that does not mean the end.
  (^:private ^long firstResult [this f]
    (loop []
      (let [result (if in (long (f in)) -1)]
        (if (and in (neg? result))
          (do (.close in) (.openNext this) (recur))
          result))))

  (^int read [this] (.firstResult this #(.read ^InputStream %)))
  (^int read [this ^bytes array ^int offset ^int length]
    (when in (Objects/checkFromIndexSize offset length (alength array)))
    (if (and in (zero? length)) 0 (.firstResult this #(.read ^InputStream % array offset length))))
  (^int available [_] (if in (.available in) 0))
  (^void close [this]
    (loop [^IOException failure nil]
      (if in
        (let [^IOException next-failure (try (.close in) (catch IOException e e))]
          (when (and failure next-failure) (.addSuppressed failure next-failure))
          (.openNext this)
          (recur (or failure next-failure)))
        (when failure (throw failure))))))
