(ns java.nio.file.zip.entry-channel
  "A channel on an entry of a zip file. It works on a copy in memory, which replaces the entry when it is closed."
  (:require [java.nio.file.linux.operations :refer [has? open-letters]]
            [java.nio.file.raw-path :as raw]
            [java.nio.file.zip.archive :as archive]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException)
           (java.nio ByteBuffer)
           (java.nio.channels ClosedChannelException NonReadableChannelException NonWritableChannelException
                              SeekableByteChannel)
           (java.nio.file FileAlreadyExistsException)
           (java.util Arrays)))

(defclass ^:final EntryChannel [^String letters finish ^:unsynchronized-mutable ^bytes content
                                ^:unsynchronized-mutable ^long length ^:unsynchronized-mutable ^long place
                                ^:volatile-mutable ^boolean closed?]
  SeekableByteChannel
  (new [_ ^String letters finish ^bytes content]
    (set! length (alength content))
    (when (has? letters "a") (set! place length)))
  (^:private ^void checkOpen [_] (when closed? (throw (ClosedChannelException.))))
  (^:private ^void checkWritable [this]
    (.checkOpen this)
    (when-not (has? letters "w") (throw (NonWritableChannelException.))))

  (isOpen [_] (not closed?))
  (close [this]
    (locking this
      (when-not closed?
        (set! closed? true)
        (finish (when (has? letters "w") (Arrays/copyOf content (int length)))))))
  (read [this target]
    (locking this
      (.checkOpen this)
      (when-not (has? letters "r") (throw (NonReadableChannelException.)))
      (if (< place length)
        (let [count (min (- length place) (.remaining ^ByteBuffer target))]
          (.put ^ByteBuffer target content (int place) (int count))
          (set! place (+ place count))
          count)
        -1)))
  (write [this source]
    (locking this
      (.checkWritable this)
      (when (has? letters "a") (set! place length))
      (let [count (.remaining ^ByteBuffer source)]
        (when (> place (- Integer/MAX_VALUE count)) (throw (IOException. "An entry in memory is limited to 2 GB")))
        (when (> (+ place count) (alength content))
          (set! content (Arrays/copyOf content (int (min Integer/MAX_VALUE (max (+ place count) (* 2 length)))))))
        (.get ^ByteBuffer source content (int place) count)
        (set! place (+ place count))
        (set! length (max length place))
        count)))
  (position [this] (locking this (.checkOpen this) place))
  (position [this wanted]
    (when (neg? wanted) (throw (IllegalArgumentException. (str "Illegal position " wanted))))
    (locking this (.checkOpen this) (set! place wanted))
    this)
  (size [this] (locking this (.checkOpen this) length))
  (truncate [this wanted]
    (when (neg? wanted) (throw (IllegalArgumentException. "Negative size")))
    (locking this
      (.checkWritable this)
      (set! length (min length wanted))
      (set! place (min place wanted))
      (set! content (Arrays/copyOf content (int length))))
    this))

(defn open-entry [entries path options]
  (let [letters (open-letters options)
        exists? (archive/find-node entries path)]
    (when (has? letters "w") (archive/check-writable entries))
    (when (and exists? (has? letters "x")) (throw (FileAlreadyExistsException. (raw/text path))))
    (when (if exists? (has? letters "t") (has? letters "c")) (archive/write-file entries path (byte-array 0)))
    (EntryChannel. letters
                   (fn [bytes]
                     (cond (has? letters "!") (archive/delete entries path)
                           bytes (archive/write-file entries path bytes)))
                   (with-open [in (archive/input entries path)] (.readAllBytes in)))))
