(ns java.nio.channels.channels
  "Streams over channels, and channels over streams."
  (:require [java.io.input-stream-reader]
            [java.io.output-stream-writer]
            [java.nio.charset.charset]
            [kiln.class :refer [defclass]])
  (:import (java.io InputStream InputStreamReader IOException OutputStream OutputStreamWriter Reader Writer)
           (java.nio ByteBuffer)
           (java.nio.channels AsynchronousByteChannel Channel ClosedChannelException IllegalBlockingModeException
                              ReadableByteChannel SeekableByteChannel WritableByteChannel)
           (java.nio.channels.spi AbstractInterruptibleChannel)
           (java.nio.charset Charset CharsetDecoder CharsetEncoder)
           (java.util Objects)
           (java.util.concurrent ExecutionException Future)))

(def ^:private ^:const chunk-bytes 8192)

(defn- progress
  "A channel that moves nothing, although it could, is not in blocking mode."
  ^long [count]
  (if (zero? count) (throw (IllegalBlockingModeException.)) count))

;; `fill` and `drain` take a ByteBuffer, and give what the channel's `read` and `write` give.
(defclass ^:final ChannelInput [^Channel channel fill] :extends InputStream
  (new [_ ^Channel channel fill] (Objects/requireNonNull channel "ch"))
  (^int read [this]
    (let [one (byte-array 1)]
      (if (neg? (.read this one 0 1)) -1 (bit-and 0xFF (aget one 0)))))
  (^int read [this ^bytes bytes ^int offset ^int length]
    (let [target (ByteBuffer/wrap bytes offset length)]
      (if (zero? length) 0 (locking this (progress (fill target))))))
  (^int available [_]
    (if (instance? SeekableByteChannel channel)
      (let [^SeekableByteChannel file channel]
        (max 0 (min Integer/MAX_VALUE (- (.size file) (.position file)))))
      0))
  (^long skip [this ^long count]
    (if (instance? SeekableByteChannel channel)
      (let [^SeekableByteChannel file channel
            start (.position file)
            step (if (pos? count) (min count (- (.size file) start)) (max count (- start)))]
        (.position file (+ start step))
        step)
      (super/.skip this count)))
  (close [_] (.close channel)))

(defclass ^:final ChannelOutput [^Channel channel drain] :extends OutputStream
  (new [_ ^Channel channel drain] (Objects/requireNonNull channel "ch"))
  (^void write [this ^int unit] (.write this (doto (byte-array 1) (aset 0 (unchecked-byte unit))) 0 1))
  (^void write [this ^bytes bytes ^int offset ^int length]
    (let [source (ByteBuffer/wrap bytes offset length)]
      (locking this (while (.hasRemaining source) (progress (drain source))))))
  (close [_] (.close channel)))

(defn- outcome
  "Waits for an asynchronous read or write. An interrupt stays pending, since the buffer is still in use."
  [^Future future]
  (loop [interrupted? false]
    (if-let [result (try (.get future)
                         (catch InterruptedException _ nil)
                         (catch ExecutionException failure
                           (when interrupted? (.interrupt (Thread/currentThread)))
                           (throw (IOException. (.getCause failure)))))]
      (do (when interrupted? (.interrupt (Thread/currentThread))) result)
      (recur true))))

(defmacro ^:private operation [this & body]
  `(locking ~'lock
     (when-not (.isOpen ~this) (throw (ClosedChannelException.)))
     (.begin ~this)
     (let [result# (try ~@body (catch IOException failure# (.end ~this false) (throw failure#)))]
       (.end ~this true)
       result#)))

(defclass ^:final InputChannel [^InputStream in lock] :extends AbstractInterruptibleChannel
  ReadableByteChannel
  (read [this target]
    (when (.isReadOnly ^ByteBuffer target) (throw (IllegalArgumentException.)))
    (operation this
      (let [^ByteBuffer target target
            chunk (byte-array (min chunk-bytes (.remaining target)))]
        ;; Only the first read may block.
        (loop [total 0]
          (if (and (.hasRemaining target) (or (zero? total) (pos? (.available in))))
            (let [count (.read in chunk 0 (min (alength chunk) (.remaining target)))]
              (cond (>= count 0) (do (.put target chunk 0 count) (recur (+ total count)))
                    (zero? total) -1
                    :else total))
            total)))))
  (implCloseChannel [_] (.close in)))

(defclass ^:final OutputChannel [^OutputStream out lock] :extends AbstractInterruptibleChannel
  WritableByteChannel
  (write [this source]
    (operation this
      (let [^ByteBuffer source source
            total (.remaining source)
            chunk (byte-array (min chunk-bytes total))]
        (while (.hasRemaining source)
          (let [count (min (alength chunk) (.remaining source))]
            (.get source chunk 0 count)
            (.write out chunk 0 count)))
        total)))
  (implCloseChannel [_] (.close out)))

(defclass ^:final java.nio.channels.Channels []
  (^:private new [_])
  (^:static ^InputStream newInputStream [^ReadableByteChannel channel] (ChannelInput. channel #(.read channel %)))
  (^:static ^InputStream newInputStream [^AsynchronousByteChannel channel]
    (ChannelInput. channel #(outcome (.read channel %))))
  (^:static ^OutputStream newOutputStream [^WritableByteChannel channel] (ChannelOutput. channel #(.write channel %)))
  (^:static ^OutputStream newOutputStream [^AsynchronousByteChannel channel]
    (ChannelOutput. channel #(outcome (.write channel %))))
  (^:static ^ReadableByteChannel newChannel [^InputStream in]
    (InputChannel. (Objects/requireNonNull in "in") (Object.)))
  (^:static ^WritableByteChannel newChannel [^OutputStream out]
    (OutputChannel. (Objects/requireNonNull out "out") (Object.)))

  ;; The size of the buffer is only a hint.
  (^:static ^Reader newReader [^ReadableByteChannel channel ^CharsetDecoder decoder ^int _size]
    (InputStreamReader. (Channels/newInputStream channel) (.reset decoder)))
  (^:static ^Reader newReader [^ReadableByteChannel channel ^Charset charset]
    (Channels/newReader channel (.newDecoder charset) -1))
  (^:static ^Reader newReader [^ReadableByteChannel channel ^String charset]
    (Channels/newReader channel (Charset/forName charset)))
  (^:static ^Writer newWriter [^WritableByteChannel channel ^CharsetEncoder encoder ^int _size]
    (OutputStreamWriter. (Channels/newOutputStream channel) (.reset encoder)))
  (^:static ^Writer newWriter [^WritableByteChannel channel ^Charset charset]
    (Channels/newWriter channel (.newEncoder charset) -1))
  (^:static ^Writer newWriter [^WritableByteChannel channel ^String charset]
    (Channels/newWriter channel (Charset/forName charset))))
