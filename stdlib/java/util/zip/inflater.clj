(ns java.util.zip.inflater
  "Decompression by zlib."
  (:require [java.util.zip.codec :as codec]
            [kiln.class :refer [defclass]])
  (:import (java.nio ByteBuffer)
           (java.util.zip DataFormatException ZipException)
           (java.util.zip.codec Codec)
           (kiln.lang Zlib)))

(defclass ^:final Decompressor [^:unsynchronized-mutable ^boolean wants-dictionary] :extends Codec
  (new [_ ^boolean raw] (super/new "Inflater" (Zlib/inflater raw)))
  (^long step [this ^bytes in ^long from ^long length ^boolean _last? ^bytes out ^long to ^long room]
    (let [status (Zlib/inflate (.stream this) in from length out to room)]
      (set! wants-dictionary (== status codec/needs-dictionary))
      status))
  (^void fail [_ ^String message] (throw (DataFormatException. message))))

(defclass java.util.zip.Inflater [^Decompressor codec]
  java.lang.AutoCloseable
  (new [_] (this/new false))
  (new [_ ^boolean raw] (set! codec (Decompressor. raw)))

  (^void setInput [this ^bytes input] (.setInput this input 0 (alength input)))
  (^void setInput [_ ^bytes input ^int offset ^int length] (locking codec (.setRange codec input offset length)))
  (^void setInput [_ ^ByteBuffer input] (locking codec (.setBuffer codec input)))
  (^void setDictionary [this ^bytes dictionary] (.setDictionary this dictionary 0 (alength dictionary)))
  (^void setDictionary [_ ^bytes dictionary ^int offset ^int length]
    (locking codec
      (.setDictionary codec dictionary offset length)
      (set! (.-wants-dictionary codec) false)))
  (^void setDictionary [_ ^ByteBuffer dictionary]
    (locking codec
      (.setDictionary codec dictionary)
      (set! (.-wants-dictionary codec) false)))

  (^int inflate [this ^bytes out] (.inflate this out 0 (alength out)))
  (^int inflate [_ ^bytes out ^int offset ^int length] (locking codec (.fill codec out offset length)))
  (^int inflate [_ ^ByteBuffer out] (locking codec (.fill codec out)))

  (^int getRemaining [_] (locking codec (.remaining codec)))
  (^boolean needsInput [_] (locking codec (zero? (.remaining codec))))
  (^boolean needsDictionary [_] (locking codec (.-wants-dictionary codec)))
  (^boolean finished [_] (locking codec (.-finished codec)))
  (^int getAdler [_] (locking codec (Zlib/checksum (.stream codec))))
  (^long getBytesRead [_] (locking codec (Zlib/consumed (.stream codec))))
  (^long getBytesWritten [_] (locking codec (Zlib/produced (.stream codec))))
  (^int getTotalIn [this] (unchecked-int (.getBytesRead this)))
  (^int getTotalOut [this] (unchecked-int (.getBytesWritten this)))

  (^void reset [_]
    (locking codec
      (.reset codec)
      (set! (.-wants-dictionary codec) false)))
  (^void end [_] (locking codec (.release codec)))
  (^void close [this] (.end this)))

(defn inflate-for-stream
  "Inflater.inflate, with the exception that a stream throws."
  ^long [^Inflater inflater ^bytes out ^long offset ^long length]
  (try (.inflate inflater out (int offset) (int length))
       (catch DataFormatException e (throw (ZipException. (or (.getMessage e) "Invalid ZLIB data format"))))))
