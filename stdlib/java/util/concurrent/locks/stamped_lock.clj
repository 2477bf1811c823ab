(ns java.util.concurrent.locks.stamped-lock
  "A stamp is a version, which each write raises, with the mode in its low bits."
  (:require [java.util.concurrent.waiting :refer [at-once await-until forever heed-interrupt patience uninterruptibly
                                                  with-lock]]
            [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.util.concurrent TimeUnit)
           (java.util.concurrent.locks Condition Lock ReadWriteLock ReentrantLock)))

(def ^:private ^:const reading 1)
(def ^:private ^:const writing 128)

(defn- mode-of ^long [^long stamp] (bit-and stamp 255))

(defn- check-held [held?] (when-not held? (throw (IllegalMonitorStateException.))))

(defn- lock-view [acquire release]
  (reify Lock
    (lock [_] (uninterruptibly #(acquire forever)))
    (lockInterruptibly [_] (acquire forever))
    (tryLock [_] (pos? (acquire at-once)))
    (tryLock [_ amount unit] (pos? (acquire (patience amount unit))))
    (unlock [_] (check-held (release)))
    (newCondition [_] (throw (UnsupportedOperationException.)))))

;; `state` is the stamp of the writer, or else that of an optimistic read.
(defclass java.util.concurrent.locks.StampedLock [^:volatile-mutable ^long state ^:volatile-mutable ^long readers
                                                  ^:unsynchronized-mutable ^long waiting-writers ^ReentrantLock lock
                                                  ^Condition released]
  Serializable
  (new [_]
    (set! state 256)
    (set! lock (ReentrantLock.))
    (set! released (.newCondition lock)))

  ;; A reader that is willing to wait lets waiting writers go first.
  (^:private ^long acquireRead [this ^long nanos]
    (heed-interrupt nanos)
    (with-lock lock
      (await-until released nanos (not (or (.isWriteLocked this) (pos? waiting-writers))))
      (if (.isWriteLocked this) 0 (do (set! readers (inc readers)) (+ state reading)))))
  (^:private ^long acquireWrite [this ^long nanos]
    (heed-interrupt nanos)
    (with-lock lock
      (set! waiting-writers (inc waiting-writers))
      (try (if (await-until released nanos (not (or (.isWriteLocked this) (.isReadLocked this))))
             (set! state (+ state writing))
             0)
           (finally (set! waiting-writers (dec waiting-writers))
                    (.signalAll released)))))
  (^long readLock [this] (uninterruptibly #(.acquireRead this forever)))
  (^long readLockInterruptibly [this] (.acquireRead this forever))
  (^long tryReadLock [this] (.acquireRead this at-once))
  (^long tryReadLock [this ^long amount ^TimeUnit unit] (.acquireRead this (patience amount unit)))
  (^long writeLock [this] (uninterruptibly #(.acquireWrite this forever)))
  (^long writeLockInterruptibly [this] (.acquireWrite this forever))
  (^long tryWriteLock [this] (.acquireWrite this at-once))
  (^long tryWriteLock [this ^long amount ^TimeUnit unit] (.acquireWrite this (patience amount unit)))
  (^long tryOptimisticRead [_] (let [stamp state] (if (zero? (mode-of stamp)) stamp 0)))
  ;; The lock keeps the caller's reads from passing this one.
  (^boolean validate [_ ^long stamp] (with-lock lock (== state (bit-and-not stamp reading))))

  (^boolean tryUnlockRead [this]
    (with-lock lock (and (.isReadLocked this) (do (set! readers (dec readers)) (.signalAll released) true))))
  (^boolean tryUnlockWrite [this]
    (with-lock lock (and (.isWriteLocked this) (do (set! state (+ state writing)) (.signalAll released) true))))
  (^void unlockRead [this ^long stamp]
    (with-lock lock (check-held (and (== stamp (+ state reading)) (.tryUnlockRead this)))))
  (^void unlockWrite [this ^long stamp] (with-lock lock (check-held (and (== stamp state) (.tryUnlockWrite this)))))
  (^void unlock [this ^long stamp]
    (if (StampedLock/isWriteLockStamp stamp) (.unlockWrite this stamp) (.unlockRead this stamp)))

  (^long tryConvertToOptimisticRead [this ^long stamp]
    (with-lock lock
      (if (.validate this stamp) (do (when (StampedLock/isLockStamp stamp) (.unlock this stamp)) state) 0)))
  (^long tryConvertToReadLock [this ^long stamp]
    (with-lock lock (if (pos? (.tryConvertToOptimisticRead this stamp)) (.tryReadLock this) 0)))
  (^long tryConvertToWriteLock [this ^long stamp]
    (with-lock lock
      (cond (not (.validate this stamp)) 0
            (StampedLock/isWriteLockStamp stamp) stamp
            (== readers (mode-of stamp)) (do (set! readers 0) (.tryWriteLock this))
            :else 0)))

  (^boolean isWriteLocked [_] (StampedLock/isWriteLockStamp state))
  (^boolean isReadLocked [_] (pos? readers))
  (^int getReadLockCount [_] readers)
  (^:static ^boolean isWriteLockStamp [^long stamp] (== writing (mode-of stamp)))
  (^:static ^boolean isReadLockStamp [^long stamp] (< 0 (mode-of stamp) writing))
  (^:static ^boolean isLockStamp [^long stamp] (pos? (mode-of stamp)))
  (^:static ^boolean isOptimisticReadStamp [^long stamp] (and (not (zero? stamp)) (zero? (mode-of stamp))))

  (^Lock asReadLock [this] (lock-view #(.acquireRead this %) #(.tryUnlockRead this)))
  (^Lock asWriteLock [this] (lock-view #(.acquireWrite this %) #(.tryUnlockWrite this)))
  (^ReadWriteLock asReadWriteLock [this]
    (reify ReadWriteLock (readLock [_] (.asReadLock this)) (writeLock [_] (.asWriteLock this)))))
