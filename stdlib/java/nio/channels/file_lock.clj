(ns java.nio.channels.file-lock
  "FileLock, and the two abstract channels that it names and that name it. Their own files add `open`."
  (:require [kiln.class :refer [defclass defclasses]])
  (:import (java.nio ByteBuffer MappedByteBuffer)
           (java.nio.channels AsynchronousChannel Channel CompletionHandler GatheringByteChannel ReadableByteChannel
                              ScatteringByteChannel SeekableByteChannel WritableByteChannel)
           (java.nio.channels.spi AbstractInterruptibleChannel)
           (java.util Objects)
           (java.util.concurrent Future)))

(defn check-region [^long position ^long size]
  (when-let [^String problem (cond (neg? position) "Negative position"
                                   (neg? size) "Negative size"
                                   (neg? (unchecked-add position size)) "Negative position + size")]
    (throw (IllegalArgumentException. problem))))

(defclass java.nio.channels.FileChannel$MapMode [^String label]
  (^:private new [_ ^String label])
  (def ^FileChannel$MapMode READ_ONLY (FileChannel$MapMode. "READ_ONLY"))
  (def ^FileChannel$MapMode READ_WRITE (FileChannel$MapMode. "READ_WRITE"))
  (def ^FileChannel$MapMode PRIVATE (FileChannel$MapMode. "PRIVATE"))
  (toString [_] label))

(defclasses
  (defclass ^:abstract java.nio.channels.FileChannel [] :extends AbstractInterruptibleChannel
    SeekableByteChannel
    GatheringByteChannel
    ScatteringByteChannel
    (^:abstract ^int read [this ^ByteBuffer target])
    (^:abstract ^int read [this ^ByteBuffer target ^long position])
    (^:abstract ^long read [this ^ByteBuffer/1 targets ^int offset ^int length])
    (^long read [this ^ByteBuffer/1 targets] (.read this targets 0 (alength targets)))
    (^:abstract ^int write [this ^ByteBuffer source])
    (^:abstract ^int write [this ^ByteBuffer source ^long position])
    (^:abstract ^long write [this ^ByteBuffer/1 sources ^int offset ^int length])
    (^long write [this ^ByteBuffer/1 sources] (.write this sources 0 (alength sources)))
    (^:abstract ^long position [this])
    (^:abstract ^FileChannel position [this ^long position])
    (^:abstract ^long size [this])
    (^:abstract ^FileChannel truncate [this ^long size])
    (^:abstract ^void force [this ^boolean metadata?])
    (^:abstract ^long transferTo [this ^long position ^long count ^WritableByteChannel target])
    (^:abstract ^long transferFrom [this ^ReadableByteChannel source ^long position ^long count])
    (^:abstract ^MappedByteBuffer map [this ^FileChannel$MapMode mode ^long position ^long size])
    (^:abstract ^FileLock lock [this ^long position ^long size ^boolean shared?])
    (^:final ^FileLock lock [this] (.lock this 0 Long/MAX_VALUE false))
    (^:abstract ^FileLock tryLock [this ^long position ^long size ^boolean shared?])
    (^:final ^FileLock tryLock [this] (.tryLock this 0 Long/MAX_VALUE false)))

  (defclass ^:abstract java.nio.channels.AsynchronousFileChannel []
    AsynchronousChannel
    (^:abstract ^long size [this])
    (^:abstract ^AsynchronousFileChannel truncate [this ^long size])
    (^:abstract ^void force [this ^boolean metadata?])
    (^:abstract ^Future read [this ^ByteBuffer target ^long position])
    (^:abstract ^void read [this ^ByteBuffer target ^long position attachment ^CompletionHandler handler])
    (^:abstract ^Future write [this ^ByteBuffer source ^long position])
    (^:abstract ^void write [this ^ByteBuffer source ^long position attachment ^CompletionHandler handler])
    (^:abstract ^Future lock [this ^long position ^long size ^boolean shared?])
    (^:abstract ^void lock [this ^long position ^long size ^boolean shared? attachment ^CompletionHandler handler])
    (^:final ^Future lock [this] (.lock this 0 Long/MAX_VALUE false))
    (^:final ^void lock [this attachment ^CompletionHandler handler]
      (.lock this 0 Long/MAX_VALUE false attachment handler))
    (^:abstract ^FileLock tryLock [this ^long position ^long size ^boolean shared?])
    (^:final ^FileLock tryLock [this] (.tryLock this 0 Long/MAX_VALUE false)))

  (defclass ^:abstract java.nio.channels.FileLock [^Channel holder ^long start ^long length ^boolean shared?]
    java.lang.AutoCloseable
    (new [_ ^FileChannel holder ^long start ^long length ^boolean shared?]
      (Objects/requireNonNull holder "Null channel")
      (check-region start length))
    (new [_ ^AsynchronousFileChannel holder ^long start ^long length ^boolean shared?]
      (Objects/requireNonNull holder "Null channel")
      (check-region start length))
    (^:abstract ^boolean isValid [this])
    (^:abstract ^void release [this])
    (^:final ^void close [this] (.release this))
    (^Channel acquiredBy [_] holder)
    (^:final ^FileChannel channel [_] (when (instance? FileChannel holder) holder))
    (^:final ^long position [_] start)
    (^:final ^long size [_] length)
    (^:final ^boolean isShared [_] shared?)
    ;; A size of zero reaches to the end.
    (^:final ^boolean overlaps [_ ^long position ^long size]
      (and (>= size 0) (or (zero? size) (> size (-' start position))) (< position (+ start length))))
    (^:final ^String toString [this]
      (str (.getName (.getClass this)) "[" start ":" length (if shared? " shared " " exclusive ")
           (if (.isValid this) "valid" "invalid") "]"))))
