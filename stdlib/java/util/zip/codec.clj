(ns java.util.zip.codec
  "What Deflater and Inflater share: a stream of zlib, and the input that waits for it."
  (:require [java.util.zip.bytes :refer [check-range consume-buffer]]
            [kiln.class :refer [defclass]])
  (:import (java.nio ByteBuffer)
           (java.util Objects)
           (kiln.lang Zlib)))

;; The statuses of zlib.h.
(def ^:const ok 0)
(def ^:const stream-end 1)
(def ^:const needs-dictionary 2)
(def ^:const no-progress -5)

(def ^:private ^:const most-copied "Of a buffer without an array, for one step." 16384)

;; Its user holds its monitor. The input is `buffer`, or else `array` from `start` to `end`.
(defclass ^:abstract Codec [^String owner
                            ^:unsynchronized-mutable zlib
                            ^:unsynchronized-mutable ^bytes array
                            ^:unsynchronized-mutable ^long start
                            ^:unsynchronized-mutable ^long end
                            ^:unsynchronized-mutable ^ByteBuffer buffer
                            ^:public ^:unsynchronized-mutable ^boolean finished]
  (new [this ^String owner zlib] (.dropInput this))

  ;; Calls zlib once, and gives its status. Unless last?, more of the input follows.
  (^:abstract ^long step [this ^bytes in ^long from ^long length ^boolean last? ^bytes out ^long to ^long room])

  (^:final stream [_] (or zlib (throw (IllegalStateException. (str owner " has been closed")))))
  (^:final ^void dropInput [this] (.setRange this (byte-array 0) 0 0))
  (^:final ^void setRange [_ ^bytes input ^long offset ^long length]
    (check-range input offset length)
    (set! array input)
    (set! start offset)
    (set! end (+ offset length))
    (set! buffer nil))
  (^:final ^void setBuffer [_ ^ByteBuffer input] (set! buffer (Objects/requireNonNull input)))
  (^:final ^long remaining [_] (if buffer (.remaining buffer) (- end start)))

  (^:final ^void setDictionary [this ^bytes dictionary ^long offset ^long length]
    (check-range dictionary offset length)
    (Zlib/setDictionary (.stream this) dictionary offset length))
  (^:final ^void setDictionary [this ^ByteBuffer dictionary]
    (consume-buffer dictionary #(.setDictionary this ^bytes %1 (long %2) (long %3))))

  ;; These two give the number of bytes that they have stored.
  (^:final ^long fill [this ^bytes out ^long to ^long room]
    (check-range out to room)
    (let [stream (.stream this), before (Zlib/produced stream)]
      (loop []
        (let [stored (- (Zlib/produced stream) before)]
          (when (.feed this out (+ to stored) (- room stored)) (recur))))
      (- (Zlib/produced stream) before)))
  (^:final ^long fill [this ^ByteBuffer out]
    (.put out (byte-array 0))           ; which a read-only buffer refuses
    (if (.hasArray out)
      (let [n (.fill this (.array out) (+ (.arrayOffset out) (.position out)) (.remaining out))]
        (.position out (int (+ (.position out) n)))
        n)
      (let [copy (byte-array (.remaining out)), n (.fill this copy 0 (alength copy))]
        (.put out copy 0 (int n))
        n)))

  ;; True if zlib has taken all that it was given, and there is more.
  (^:private ^boolean feed [this ^bytes out ^long to ^long room]
    (let [before (Zlib/consumed zlib)
          length (if buffer (min most-copied (.remaining buffer)) (- end start))
          last? (== length (.remaining this))
          status (if buffer
                   (let [copy (byte-array length)]
                     (.get buffer (.position buffer) copy)
                     (.step this copy 0 length last? out to room))
                   (.step this array start length last? out to room))
          taken (- (Zlib/consumed zlib) before)]
      (if buffer (.position buffer (int (+ (.position buffer) taken))) (set! start (+ start taken)))
      (cond (== status stream-end) (set! finished true)
            (and (neg? status) (not (== status no-progress))) (.fail this (Zlib/message zlib)))
      (and (== status ok) (== taken length) (not last?))))
  (^void fail [_ ^String message] (throw (InternalError. message)))

  (^void reset [this]
    (Zlib/reset (.stream this))
    (.dropInput this)
    (set! finished false))
  (^:final ^void release [this]
    (.dropInput this)
    (when zlib (Zlib/end zlib))
    (set! zlib nil)))
