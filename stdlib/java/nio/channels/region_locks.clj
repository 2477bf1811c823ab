(ns java.nio.channels.region-locks
  "Locks on regions of open files. The system grants them to the whole process, so a table here keeps the
  process's own channels apart."
  (:require [java.nio.channels.file-lock]
            [kiln.class :refer [defclass]])
  (:import (java.lang.ref WeakReference)
           (java.nio.channels AsynchronousCloseException AsynchronousFileChannel ClosedChannelException
                              FileChannel FileLock FileLockInterruptionException OverlappingFileLockException)
           (java.util HashMap)
           (kiln.lang OpenFiles)))

(def ^:private ^:const longest-pause-ms 32)

;; `held` is the channel's own set of locks, which keeps them alive. The table must not, or a dropped channel
;; would never be closed.
(defclass ^:final RegionLock [file file-key held] :extends FileLock
  (def ^:private ^HashMap BY_FILE (HashMap.))
  (new [_ ^FileChannel holder ^long position ^long size ^boolean shared? file held]
    (super/new holder position size shared?)
    (set! file-key (OpenFiles/key file)))
  (new [_ ^AsynchronousFileChannel holder ^long position ^long size ^boolean shared? file held]
    (super/new holder position size shared?)
    (set! file-key (OpenFiles/key file)))

  (isValid [this] (and (contains? @held this) (OpenFiles/isOpen file)))
  (release [this]
    (when-not (.isOpen (.acquiredBy this)) (throw (ClosedChannelException.)))
    (locking this
      (when (.isValid this)
        (OpenFiles/tryLock file (.position this) (.size this) \u)
        (.withdraw this))))

  (^:private rivals [this]
    (filterv (fn [^WeakReference entry]
               (when-let [^RegionLock other (.get entry)]
                 (and (not (identical? other this)) (.isValid other))))
             (.get RegionLock/BY_FILE file-key)))
  (^:private ^void announce [this]
    (locking RegionLock/BY_FILE
      (let [others (.rivals this)]
        (doseq [^WeakReference entry others :let [^FileLock other (.get entry)]]
          (when (and other (.overlaps other (.position this) (.size this))) (throw (OverlappingFileLockException.))))
        (swap! held conj this)
        (.put RegionLock/BY_FILE file-key (conj others (WeakReference. this))))))
  (^:private ^void withdraw [this]
    (locking RegionLock/BY_FILE
      (swap! held disj this)
      (let [others (.rivals this)]
        (if (empty? others) (.remove RegionLock/BY_FILE file-key) (.put RegionLock/BY_FILE file-key others)))))
  (^:private ^boolean attempt [this]
    (OpenFiles/tryLock file (.position this) (.size this) (if (.isShared this) \r \w))))

(defn- await-region
  "Asks again and again, because a thread that waits in the kernel notices neither an interrupt nor a close."
  [^RegionLock lock]
  (let [channel (.acquiredBy lock)]
    (loop [pause 1]
      (when-not (.isOpen channel) (throw (AsynchronousCloseException.)))
      (or (.attempt lock)
          (do (try (Thread/sleep pause)
                   (catch InterruptedException _
                     (.interrupt (Thread/currentThread))
                     (.close channel)
                     (throw (FileLockInterruptionException.))))
              (recur (min longest-pause-ms (* 2 pause))))))))

(defn reserve
  "A lock that no other channel of this process can get, and that `acquire` must follow."
  [holder file held position size shared?]
  (let [position (long position)
        size (long (if (zero? size) (- Long/MAX_VALUE (max 0 position)) size))]
    (doto ^RegionLock (if (instance? FileChannel holder)
                        (RegionLock. ^FileChannel holder position size (boolean shared?) file held)
                        (RegionLock. ^AsynchronousFileChannel holder position size (boolean shared?) file held))
      .announce)))

(defn acquire
  "Gives the lock, or nil if another process is in the way and this is not to wait."
  [^RegionLock lock wait?]
  (let [granted? (try (if wait? (await-region lock) (.attempt lock))
                      (catch Throwable failure
                        (.withdraw lock)
                        (throw failure)))]
    (if granted? lock (.withdraw lock))))

(defn forget-all
  "For a channel that closes, which is when the system releases its locks."
  [held]
  (doseq [^RegionLock lock @held] (.withdraw lock)))
