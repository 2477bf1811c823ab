(ns java.nio.channels.pipe
  "A pair of channels inside one process. They are connected sockets, so they wait and close as those do."
  (:require [java.net.internal.channels :as channels]
            [java.net.internal.system :as system]
            [java.nio.channels.selectable-channel :as selectable]
            [java.nio.channels.spi.other-classes]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.net.internal.channels Watchable)
           (java.net.internal.endpoint Endpoint)
           (java.nio ByteBuffer)
           (java.nio.channels GatheringByteChannel ReadableByteChannel ScatteringByteChannel SelectionKey
                              WritableByteChannel)
           (java.nio.channels.spi AbstractSelectableChannel SelectorProvider)
           (kiln.lang Sockets)))

(defclass ^:abstract java.nio.channels.Pipe$SourceChannel [] :extends AbstractSelectableChannel
  ReadableByteChannel
  ScatteringByteChannel
  (new [_ ^SelectorProvider maker] (super/new maker))
  (^:final ^int validOps [_] SelectionKey/OP_READ))

(defclass ^:abstract java.nio.channels.Pipe$SinkChannel [] :extends AbstractSelectableChannel
  WritableByteChannel
  GatheringByteChannel
  (new [_ ^SelectorProvider maker] (super/new maker))
  (^:final ^int validOps [_] SelectionKey/OP_WRITE))

(defclass ^:abstract java.nio.channels.Pipe []
  (new [_])
  (^:abstract ^Pipe$SourceChannel source [this])
  (^:abstract ^Pipe$SinkChannel sink [this]))

(defclass ^:final Source [^Endpoint point] :extends Pipe$SourceChannel
  Watchable
  (new [_ ^Endpoint point] (super/new (selectable/provider)))
  (endpoint [_] point)
  (implCloseSelectableChannel [_] (.close point))
  (implConfigureBlocking [_ _blocks?])
  (^int read [this ^ByteBuffer target] (channels/read-stream this point [target]))
  (^long read [this ^ByteBuffer/1 targets] (channels/read-stream this point (vec targets)))
  (^long read [this ^ByteBuffer/1 targets ^int offset ^int length]
    (channels/read-stream this point (channels/row targets offset length))))

(defclass ^:final Sink [^Endpoint point] :extends Pipe$SinkChannel
  Watchable
  (new [_ ^Endpoint point] (super/new (selectable/provider)))
  (endpoint [_] point)
  (implCloseSelectableChannel [_] (.close point))
  (implConfigureBlocking [_ _blocks?])
  (^int write [this ^ByteBuffer source] (channels/write-stream this point [source]))
  (^long write [this ^ByteBuffer/1 sources] (channels/write-stream this point (vec sources)))
  (^long write [this ^ByteBuffer/1 sources ^int offset ^int length]
    (channels/write-stream this point (channels/row sources offset length))))

(defclass ^:final Pair [^Source reading ^Sink writing] :extends Pipe
  (source [_] reading)
  (sink [_] writing))

(extend-class Pipe
  (^:static ^Pipe open []
    (let [other (object-array 1)
          end #(channels/for-channel (Endpoint. system/unix system/stream (system/opened %)))
          source (Source. (end (Sockets/openPair other)))]
      (Pair. source (Sink. (end (aget other 0)))))))
