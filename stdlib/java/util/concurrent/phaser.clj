(ns java.util.concurrent.phaser
  "Phaser, without a parent."
  (:require [java.util.concurrent.waiting :refer [await-until forever patience uninterruptibly with-lock]]
            [kiln.class :refer [defclass]])
  (:import (java.util.concurrent TimeoutException TimeUnit)
           (java.util.concurrent.locks Condition ReentrantLock)))

(def ^:private ^:const most-parties 0xFFFF)

;; The phase is negative once it has ended.
(defclass java.util.concurrent.Phaser [^:unsynchronized-mutable ^long phase ^:unsynchronized-mutable ^long parties
                                       ^:unsynchronized-mutable ^long arrived ^ReentrantLock lock ^Condition advanced]
  (new [_] (this/new 0))
  (new [_ ^int initial]
    (when-not (<= 0 initial most-parties) (throw (IllegalArgumentException. "Illegal number of parties")))
    (set! parties initial)
    (set! lock (ReentrantLock.))
    (set! advanced (.newCondition lock)))

  (^int register [this] (.bulkRegister this 1))
  (^int bulkRegister [_ ^int added]
    (when (neg? added) (throw (IllegalArgumentException.)))
    (with-lock lock
      (when (> (+ parties added) most-parties)
        (throw (IllegalStateException. (str "Attempt to register more than " most-parties " parties"))))
      (when-not (neg? phase) (set! parties (+ parties added)))
      phase))

  (^:private ^int countArrival [this leaves?]
    (with-lock lock
      (let [current phase]
        (when-not (neg? current)
          (when (== arrived parties) (throw (IllegalStateException. "Attempted arrival of unregistered party")))
          (if leaves? (set! parties (dec parties)) (set! arrived (inc arrived)))
          (when (== arrived parties)
            (let [ends? (.onAdvance this current parties)]
              (set! phase (bit-or (bit-and (inc current) Integer/MAX_VALUE) (if ends? Integer/MIN_VALUE 0))))
            (set! arrived 0)
            (.signalAll advanced)))
        current)))
  (^int arrive [this] (.countArrival this false))
  (^int arriveAndDeregister [this] (.countArrival this true))
  (^int arriveAndAwaitAdvance [this] (.awaitAdvance this (.countArrival this false)))
  (^int awaitAdvance [this ^int awaited] (uninterruptibly #(.awaitAdvanceInterruptibly this awaited)))
  (^int awaitAdvanceInterruptibly [this ^int awaited]
    (.awaitAdvanceInterruptibly this awaited forever TimeUnit/NANOSECONDS))
  (^int awaitAdvanceInterruptibly [_ ^int awaited ^long amount ^TimeUnit unit]
    (with-lock lock
      (cond (neg? awaited) awaited
            (await-until advanced (patience amount unit) (not (== phase awaited))) phase
            :else (throw (TimeoutException.)))))
  (^boolean onAdvance [_ ^int _phase ^int registered] (zero? registered))
  (^void forceTermination [_] (with-lock lock (set! phase (bit-or phase Integer/MIN_VALUE)) (.signalAll advanced)))

  (^:final ^int getPhase [_] (with-lock lock phase))
  (^boolean isTerminated [this] (neg? (.getPhase this)))
  (^int getRegisteredParties [_] (with-lock lock parties))
  (^int getArrivedParties [_] (with-lock lock arrived))
  (^int getUnarrivedParties [_] (with-lock lock (- parties arrived)))
  (^Phaser getParent [_] nil)
  (^Phaser getRoot [this] this)
  (toString [this]
    (with-lock lock (str (super/.toString this) "[phase = " phase " parties = " parties " arrived = " arrived "]"))))
