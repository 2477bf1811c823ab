(ns java.io.char-arrays
  "CharArrayReader and CharArrayWriter."
  (:require [java.io.stream-parts :refer [check-open]]
            [kiln.class :refer [defclass]])
  (:import (java.io Reader Writer)
           (java.util Objects)))

(defclass java.io.CharArrayReader [^:volatile-mutable ^chars text ^long end
                                   ^:unsynchronized-mutable ^long position
                                   ^:unsynchronized-mutable ^long marked] :extends Reader
  (new [_ ^chars whole] (this/new whole 0 (alength whole)))
  (new [_ ^chars text ^int offset ^int length]
    (when-not (and (<= 0 offset (alength text)) (<= 0 length (- Integer/MAX_VALUE offset)))
      (throw (IllegalArgumentException.)))
    (set! end (min (+ offset length) (alength text)))
    (set! position (long offset))
    (set! marked (long offset)))
  (^:private ^long remaining [_]
    (check-open (nil? text))
    (- end position))

  (^int read [this]
    (locking this
      (if (zero? (.remaining this)) -1 (int (aget text (dec (set! position (inc position))))))))
  (^int read [this ^chars array ^int offset ^int length]
    (locking this
      (let [n (min length (.remaining this))]
        (Objects/checkFromIndexSize offset length (alength array))
        (System/arraycopy text position array offset n)
        (set! position (+ position n))
        (if (and (zero? n) (pos? length)) -1 n))))
  (^long skip [this ^long wanted]
    (locking this
      (let [n (max 0 (min wanted (.remaining this)))]
        (set! position (+ position n))
        n)))
  (^boolean ready [this] (locking this (pos? (.remaining this))))
  (^boolean markSupported [_] true)
  (^void mark [this ^int _limit] (locking this (check-open (nil? text)) (set! marked position)))
  (^void reset [this] (locking this (check-open (nil? text)) (set! position marked)))
  (^void close [this] (locking this (set! text nil))))

(defclass java.io.CharArrayWriter [^StringBuilder text] :extends Writer
  (new [_] (this/new 32))
  (new [_ ^int size]
    (when (neg? size) (throw (IllegalArgumentException. (str "Negative initial size: " size))))
    (set! text (StringBuilder. size)))

  (^void write [this ^int unit] (locking this (.append text (unchecked-char unit))))
  (^void write [this ^chars array ^int offset ^int length] (locking this (.append text array offset length)))
  (^void write [this ^String string ^int offset ^int length]
    (locking this (.append text (.substring string offset (int (+ offset length))))))
  (^CharArrayWriter append [this ^char unit] (doto this (.write (int unit))))
  (^CharArrayWriter append [this ^CharSequence more] (doto this (.write (str (or more "null")))))
  (^CharArrayWriter append [this ^CharSequence more ^int from ^int to]
    (.append this (.subSequence ^CharSequence (or more "null") from to)))

  (^int size [this] (locking this (.length text)))
  (^void reset [this] (locking this (.setLength text 0)))
  (^chars toCharArray [this] (.toCharArray (locking this (.toString text))))
  (^void writeTo [this ^Writer out] (let [array (.toCharArray this)] (.write out array 0 (alength array))))
  (toString [this] (locking this (.toString text)))
  (^void flush [_])
  (^void close [_]))
