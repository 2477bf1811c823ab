(ns clojure.core.async.impl.buffers
  "The built-in buffers. runtime/clojure/async/buffer.h makes their instances, which have further fields."
  (:require [clojure.core.async.impl.protocols :as impl]
            [clojure.core.protocols :refer [Datafiable]]
            [kiln.class :refer [defclass]])
  (:import (java.util Collection LinkedList)
           (kiln.lang ChannelBuffers)))

(defn datafy-buffer
  "A buffer's type, count and capacity, as a map."
  [buffer]
  {:type (symbol (.getSimpleName (class buffer))) :count (count buffer) :capacity (impl/capacity buffer)})

(defclass ^:abstract BuiltInBuffer [^:public n]
  impl/Buffer impl/Capacity clojure.lang.Counted Datafiable
  (new [_] (throw (UnsupportedOperationException. "A built-in buffer is made by a function, such as buffer")))
  (full? [this] (ChannelBuffers/isFull this))
  (remove! [this] (ChannelBuffers/remove this))
  (add!* [this item] (ChannelBuffers/add this item) this)
  (close-buf! [this] (ChannelBuffers/close this))
  (capacity [_] n)
  (count [this] (ChannelBuffers/count this))
  (datafy [this] (datafy-buffer this))
  ;; A copy of the items, the newest first.
  (^LinkedList buf [this] (LinkedList. ^Collection (reverse (ChannelBuffers/items this)))))

(defclass ^:final FixedBuffer [] :extends BuiltInBuffer)
(defclass ^:final DroppingBuffer [] :extends BuiltInBuffer impl/UnblockingBuffer)
(defclass ^:final SlidingBuffer [] :extends BuiltInBuffer impl/UnblockingBuffer)
(defclass ^:final PromiseBuffer [] :extends BuiltInBuffer impl/UnblockingBuffer)

;; The numbers are those of BufferKind.
(defn fixed-buffer [^long n] (ChannelBuffers/create FixedBuffer 0 n))
(defn dropping-buffer [n] (ChannelBuffers/create DroppingBuffer 1 (long n)))
(defn sliding-buffer [n] (ChannelBuffers/create SlidingBuffer 2 (long n)))
(defn promise-buffer [] (ChannelBuffers/create PromiseBuffer 3 1))
