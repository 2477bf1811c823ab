(ns java.nio.channels.descriptor-channel
  "The FileChannel of an open file."
  (:require [java.nio.channels.file-lock]
            [java.nio.channels.region-locks :as locks]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException)
           (java.nio ByteBuffer)
           (java.nio.channels Channel ClosedChannelException FileChannel FileChannel$MapMode
                              NonReadableChannelException NonWritableChannelException ReadableByteChannel
                              WritableByteChannel)
           (java.util Objects)
           (kiln.lang OpenFiles)))

(def ^:private ^:const own-position -1)
(def ^:private ^:const chunk-bytes 65536)

(defn- refuse [^String problem] (throw (IllegalArgumentException. problem)))

(defn- check-open [^Channel channel] (when-not (.isOpen channel) (throw (ClosedChannelException.))))

(defn check-position [^long position] (when (neg? position) (refuse "Negative position")))

(defn- check-transfer [^long position ^long count] (when (or (neg? position) (neg? count)) (refuse nil)))

(defmacro ^:private operation
  "Makes system calls so that an interrupt, or a close by another thread, throws as it does for any channel."
  [this & body]
  `(do (check-open ~this)
       (.begin ~this)
       (try (do ~@body)
            (catch IOException failure#
              (.end ~this false)
              (throw failure#)))))

(defn- pump
  "Moves up to `count` bytes. `fill` and `drain` take a buffer and the number moved so far, and give their own."
  [count fill drain]
  (let [buffer (ByteBuffer/allocate (min count chunk-bytes))]
    (loop [moved 0]
      (.limit (.clear buffer) (int (min (- count moved) (.capacity buffer))))
      (if (and (< moved count) (pos? (fill buffer moved)))
        (let [moved (+ moved (long (drain (.flip buffer) moved)))]
          (if (.hasRemaining buffer) moved (recur moved)))
        moved))))

;; `position-lock` keeps an operation of several calls at the file's own position in one piece.
(defclass ^:final DescriptorChannel [file ^boolean readable? ^boolean writable? ^boolean appends? position-lock held]
  :extends FileChannel
  (new [_ file ^boolean readable? ^boolean writable? ^boolean appends?]
    (set! position-lock (Object.))
    (set! held (atom #{})))
  (implCloseChannel [_]
    (try (OpenFiles/close file) (finally (locks/forget-all held))))

  (^:private ^void checkReadable [this] (check-open this) (when-not readable? (throw (NonReadableChannelException.))))
  (^:private ^void checkWritable [this] (check-open this) (when-not writable? (throw (NonWritableChannelException.))))
  (^:private ^long fill [this ^ByteBuffer target ^long position]
    (.checkReadable this)
    (when (.isReadOnly target) (refuse "Read-only buffer"))
    (operation this (OpenFiles/readBuffer file target position)))
  (^:private ^long drain [this ^ByteBuffer source ^long position]
    (.checkWritable this)
    (operation this (OpenFiles/writeBuffer file source position)))

  (^int read [this ^ByteBuffer target] (locking position-lock (.fill this target own-position)))
  (^int read [this ^ByteBuffer target ^long position] (check-position position) (.fill this target position))
  (^long read [this ^ByteBuffer/1 targets ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength targets))
    (.checkReadable this)
    (locking position-lock
      (loop [i (long offset), total 0]
        (if (< i (+ offset length))
          (let [^ByteBuffer target (aget targets i)
                count (.fill this target own-position)]
            (cond (neg? count) (if (zero? total) -1 total)
                  (.hasRemaining target) (+ total count)
                  :else (recur (inc i) (+ total count))))
          total))))
  (^int write [this ^ByteBuffer source] (locking position-lock (.drain this source own-position)))
  (^int write [this ^ByteBuffer source ^long position] (check-position position) (.drain this source position))
  (^long write [this ^ByteBuffer/1 sources ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength sources))
    (.checkWritable this)
    (locking position-lock (operation this (OpenFiles/writeBuffers file sources offset length))))

  (^long position [this] (operation this (if appends? (OpenFiles/size file) (OpenFiles/position file))))
  (^FileChannel position [this ^long position]
    (check-open this)
    (when (neg? position) (refuse nil))
    (locking position-lock (operation this (OpenFiles/seek file position)))
    this)
  (size [this] (operation this (OpenFiles/size file)))
  (^FileChannel truncate [this ^long size]
    (check-open this)
    (when (neg? size) (refuse "Negative size"))
    (.checkWritable this)
    (locking position-lock
      (operation this
        (when (< size (OpenFiles/size file)) (OpenFiles/resize file size))
        (when (< size (OpenFiles/position file)) (OpenFiles/seek file size))))
    this)
  (force [this metadata?] (operation this (OpenFiles/sync file metadata?)))

  ;; Gives -1 if the kernel cannot copy between these two files.
  (^:private ^long copyInKernel [this ^long position ^long count ^DescriptorChannel target]
    (locking (.-position-lock target)
      (loop [moved 0]
        (let [step (long (operation this (OpenFiles/transfer file (+ position moved) (- count moved) (.-file target))))]
          (cond (pos? step) (if (< (+ moved step) count) (recur (+ moved step)) count)
                (zero? moved) step
                :else moved)))))
  (transferTo [this position count target]
    (check-open this)
    (check-open target)
    (.checkReadable this)
    (let [file? (instance? DescriptorChannel target)
          _ (when file? (.checkWritable ^DescriptorChannel target))
          _ (check-transfer position count)
          ;; A file that says it is empty may still have bytes, as those of /proc do.
          size (.size this)
          count (if (pos? size) (max 0 (min count (- size position))) count)
          copied (if (and file? (pos? count)) (.copyInKernel this position count target) -1)]
      (if (neg? copied)
        (pump count #(.fill this %1 (+ position (long %2))) (fn [buffer _] (.write ^WritableByteChannel target buffer)))
        copied)))
  (transferFrom [this source position count]
    (check-open this)
    (check-open source)
    (when (instance? DescriptorChannel source) (.checkReadable ^DescriptorChannel source))
    (.checkWritable this)
    (check-transfer position count)
    (pump count (fn [buffer _] (.read ^ReadableByteChannel source buffer)) #(.drain this %1 (+ position (long %2)))))

  (map [this mode position size]
    (check-open this)
    (Objects/requireNonNull mode "Mode is null")
    (check-position position)
    (cond (neg? size) (refuse "Negative size")
          (> size Integer/MAX_VALUE) (refuse "Size exceeds Integer.MAX_VALUE")
          (neg? (unchecked-add position size)) (refuse "Position + size overflow"))
    (let [for-writing? (not (identical? mode FileChannel$MapMode/READ_ONLY))]
      (when for-writing? (.checkWritable this))
      (.checkReadable this)
      (locking position-lock
        (operation this
          (when (< (OpenFiles/size file) (+ position size))
            (when-not writable?
              (throw (IOException. "Channel not open for writing - cannot extend file to required size")))
            (OpenFiles/resize file (+ position size)))
          (OpenFiles/map file position size for-writing? (not (identical? mode FileChannel$MapMode/PRIVATE)))))))

  (^:private reserve [this holder ^long position ^long size ^boolean shared?]
    (if shared? (.checkReadable this) (.checkWritable this))
    (locks/reserve holder file held position size shared?))
  (lock [this position size shared?] (locks/acquire (.reserve this this position size shared?) true))
  (tryLock [this position size shared?] (locks/acquire (.reserve this this position size shared?) false)))

(defn descriptor-channel ^FileChannel [file readable? writable? appends?]
  (DescriptorChannel. file (boolean readable?) (boolean writable?) (boolean appends?)))

(defn channel-of
  "The one channel of a file of java.io. Closing either closes the other."
  ^FileChannel [file readable? writable?]
  (or (OpenFiles/channel file)
      (let [appends? (and (OpenFiles/isOpen file) (OpenFiles/appends file))
            ^Channel channel (OpenFiles/rememberChannel file (descriptor-channel file readable? writable? appends?))]
        (when-not (OpenFiles/isOpen file) (.close channel))
        channel)))

;; For the asynchronous channel that stands on one of these.

(defn check-direction [^DescriptorChannel channel writes?]
  (cond writes? (when-not (.-writable? channel) (throw (NonWritableChannelException.)))
        (not (.-readable? channel)) (throw (NonReadableChannelException.))))

(defn reserve-lock [^DescriptorChannel channel holder position size shared?]
  (.reserve channel holder (long position) (long size) (boolean shared?)))
