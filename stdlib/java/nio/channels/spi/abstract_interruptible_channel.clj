(ns java.nio.channels.spi.abstract-interruptible-channel
  "The base of channels that close once, and that an interrupt closes."
  (:require [kiln.class :refer [defclass]])
  (:import (java.nio.channels AsynchronousCloseException Channel ClosedByInterruptException InterruptibleChannel)))

;; An interrupt takes effect in `begin` and `end`, on the interrupted thread. So what blocks between the two must
;; return when its thread is interrupted.
(defclass ^:abstract java.nio.channels.spi.AbstractInterruptibleChannel
  [close-lock ^:volatile-mutable ^boolean closed? ^:volatile-mutable interrupted-thread]
  Channel
  InterruptibleChannel
  (new [_] (set! close-lock (Object.)))
  (^:abstract ^void implCloseChannel [this])
  (^:final ^boolean isOpen [_] (not closed?))
  (^:final ^void close [this]
    (locking close-lock
      (when-not closed?
        (set! closed? true)
        (.implCloseChannel this))))

  (^:private ^void closeIfInterrupted [this]
    (let [thread (Thread/currentThread)]
      (when (.isInterrupted thread)
        (locking close-lock
          (when-not closed?
            (set! interrupted-thread thread)
            (try (.close this) (catch java.io.IOException _)))))))
  (^:final ^void begin [this] (.closeIfInterrupted this))
  (^:final ^void end [this ^boolean completed?]
    (.closeIfInterrupted this)
    (when closed?
      (when (identical? interrupted-thread (Thread/currentThread))
        (set! interrupted-thread nil)
        (throw (ClosedByInterruptException.)))
      (when-not completed? (throw (AsynchronousCloseException.))))))
