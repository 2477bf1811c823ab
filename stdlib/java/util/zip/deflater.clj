(ns java.util.zip.deflater
  "Compression by zlib."
  (:require [java.util.zip.codec :as codec]
            [kiln.class :refer [defclass]])
  (:import (java.nio ByteBuffer)
           (java.util.zip.codec Codec)
           (kiln.lang Zlib)))

(def ^:private ^:const finish-flush "zlib's Z_FINISH." 4)

(defclass ^:final Compressor [^:unsynchronized-mutable ^long level
                              ^:unsynchronized-mutable ^long strategy
                              ^:unsynchronized-mutable ^boolean retuned
                              ^:unsynchronized-mutable ^boolean finishing
                              ^:unsynchronized-mutable ^long flush-mode] :extends Codec
  (new [_ ^long level ^boolean raw] (super/new "Deflater" (Zlib/deflater level raw)))
  (^void tune [_ ^long new-level ^long new-strategy]
    (when-not (and (== level new-level) (== strategy new-strategy))
      (set! level new-level)
      (set! strategy new-strategy)
      (set! retuned true)))
  (^void setFlush [_ ^long mode]
    (when-not (or (== mode 0) (== mode 2) (== mode 3)) (throw (IllegalArgumentException.)))
    (set! flush-mode mode))
  (^long step [this ^bytes in ^long from ^long length ^boolean last? ^bytes out ^long to ^long room]
    (if retuned
      (let [status (Zlib/retune (.stream this) in from length out to room level strategy)]
        (set! retuned (== status codec/no-progress))
        status)
      (Zlib/deflate (.stream this) in from length out to room
                    (cond (not last?) 0, finishing finish-flush, :else flush-mode))))
  (^void reset [this]
    (super/.reset this)
    (set! finishing false)))

(defclass java.util.zip.Deflater [^Compressor codec]
  java.lang.AutoCloseable
  (def ^int DEFLATED 8)
  (def ^int NO_COMPRESSION 0)
  (def ^int BEST_SPEED 1)
  (def ^int BEST_COMPRESSION 9)
  (def ^int DEFAULT_COMPRESSION -1)
  (def ^int DEFAULT_STRATEGY 0)
  (def ^int FILTERED 1)
  (def ^int HUFFMAN_ONLY 2)
  (def ^int NO_FLUSH 0)
  (def ^int SYNC_FLUSH 2)
  (def ^int FULL_FLUSH 3)

  (new [_] (this/new -1 false))
  (new [_ ^int level] (this/new level false))
  (new [_ ^int level ^boolean raw] (set! codec (Compressor. level raw)))

  (^void setInput [this ^bytes input] (.setInput this input 0 (alength input)))
  (^void setInput [_ ^bytes input ^int offset ^int length] (locking codec (.setRange codec input offset length)))
  (^void setInput [_ ^ByteBuffer input] (locking codec (.setBuffer codec input)))
  (^void setDictionary [this ^bytes dictionary] (.setDictionary this dictionary 0 (alength dictionary)))
  (^void setDictionary [_ ^bytes dictionary ^int offset ^int length]
    (locking codec (.setDictionary codec dictionary offset length)))
  (^void setDictionary [_ ^ByteBuffer dictionary] (locking codec (.setDictionary codec dictionary)))
  (^void setLevel [_ ^int level]
    (when-not (<= -1 level 9) (throw (IllegalArgumentException. "invalid compression level")))
    (locking codec (.tune codec level (.-strategy codec))))
  (^void setStrategy [_ ^int strategy]
    (when-not (<= 0 strategy 2) (throw (IllegalArgumentException.)))
    (locking codec (.tune codec (.-level codec) strategy)))

  (^int deflate [this ^bytes out] (.deflate this out 0 (alength out) 0))
  (^int deflate [this ^bytes out ^int offset ^int length] (.deflate this out offset length 0))
  (^int deflate [_ ^bytes out ^int offset ^int length ^int mode]
    (locking codec (.setFlush codec mode) (.fill codec out offset length)))
  (^int deflate [this ^ByteBuffer out] (.deflate this out 0))
  (^int deflate [_ ^ByteBuffer out ^int mode] (locking codec (.setFlush codec mode) (.fill codec out)))
  (^void finish [_] (locking codec (set! (.-finishing codec) true)))

  (^boolean needsInput [_] (locking codec (zero? (.remaining codec))))
  (^boolean finished [_] (locking codec (.-finished codec)))
  (^int getAdler [_] (locking codec (Zlib/checksum (.stream codec))))
  (^long getBytesRead [_] (locking codec (Zlib/consumed (.stream codec))))
  (^long getBytesWritten [_] (locking codec (Zlib/produced (.stream codec))))
  (^int getTotalIn [this] (unchecked-int (.getBytesRead this)))
  (^int getTotalOut [this] (unchecked-int (.getBytesWritten this)))

  (^void reset [_] (locking codec (.reset codec)))
  (^void end [_] (locking codec (.release codec)))
  (^void close [this] (.end this)))
