(ns java.nio.channels.pooled-file-channel
  "The AsynchronousFileChannel, which runs the operations of a FileChannel on a pool."
  (:require [java.nio.channels.descriptor-channel :refer [check-direction check-position reserve-lock]]
            [java.nio.channels.file-lock]
            [java.nio.channels.region-locks :as locks]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException)
           (java.nio ByteBuffer)
           (java.nio.channels AsynchronousFileChannel ClosedChannelException CompletionHandler FileChannel)
           (java.util Objects)
           (java.util.concurrent CompletableFuture Executor Executors Future ThreadFactory)))

(defn- start ^Future [^Executor executor task]
  (let [result (CompletableFuture.)]
    (.execute executor
              #(try (.complete result (task)) (catch IOException failure (.completeExceptionally result failure))))
    result))

(defn- start-for [^Executor executor attachment ^CompletionHandler handler task]
  (.execute executor (fn []
                       (let [outcome (try (task) (catch IOException failure failure))]
                         (if (instance? IOException outcome)
                           (.failed handler outcome attachment)
                           (.completed handler outcome attachment))))))

(defn- check-handler [handler] (Objects/requireNonNull handler "'handler' is null"))

;; The private methods check the arguments at once, and give a task for the rest.
(defclass ^:final PooledFileChannel [^FileChannel channel ^Executor executor] :extends AsynchronousFileChannel
  (def ^:private ^Executor SHARED_POOL
    (Executors/newCachedThreadPool
     (reify ThreadFactory (newThread [_ task] (doto (Thread. ^Runnable task) (.setDaemon true))))))
  (^:private reading [_ ^ByteBuffer target ^long position]
    (check-direction channel false)
    (check-position position)
    (when (.isReadOnly target) (throw (IllegalArgumentException. "Read-only buffer")))
    #(Integer/valueOf (.read channel target position)))
  (^:private writing [_ ^ByteBuffer source ^long position]
    (check-direction channel true)
    (check-position position)
    (Objects/requireNonNull source)
    #(Integer/valueOf (.write channel source position)))
  (^:private locking [this ^long position ^long size ^boolean shared?]
    (try (let [lock (reserve-lock channel this position size shared?)]
           #(locks/acquire lock true))
         (catch ClosedChannelException failure #(throw failure))))

  (isOpen [_] (.isOpen channel))
  (close [_] (.close channel))
  (size [_] (.size channel))
  (truncate [this size] (.truncate channel size) this)
  (force [_ metadata?] (.force channel metadata?))
  (read [this target position] (start executor (.reading this target position)))
  (read [this target position attachment handler]
    (start-for executor attachment (check-handler handler) (.reading this target position)))
  (write [this source position] (start executor (.writing this source position)))
  (write [this source position attachment handler]
    (start-for executor attachment (check-handler handler) (.writing this source position)))
  (lock [this position size shared?] (start executor (.locking this position size shared?)))
  (lock [this position size shared? attachment handler]
    (start-for executor attachment (check-handler handler) (.locking this position size shared?)))
  (tryLock [this position size shared?] (locks/acquire (reserve-lock channel this position size shared?) false)))

(defn pooled-file-channel [channel executor] (PooledFileChannel. channel (or executor PooledFileChannel/SHARED_POOL)))
