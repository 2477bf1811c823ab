(ns java.util.concurrent.handover
  "The classes in which one thread hands an item straight to another."
  (:require [java.util.concurrent.queues :refer [snapshot-iterator]]
            [java.util.concurrent.waiting :refer [at-once await-or-withdraw forever heed-interrupt patience with-lock]]
            [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.util ArrayDeque Collection Collections Objects)
           (java.util.concurrent TimeoutException TimeUnit TransferQueue)
           (java.util.concurrent.locks Condition ReentrantLock)
           (java.util.concurrent.queues PatientQueue)))

;; A thread that waits to give or to take. `turn` is nil for an item whose giver has gone on.
(defclass ^:final Party [^:unsynchronized-mutable item ^Condition turn ^:unsynchronized-mutable ^boolean served])

(defn- serve
  "Leaves `item` with the party, and gives the one that it had."
  [^Party party item]
  (let [given (.-item party)]
    (set! (.-item party) item)
    (set! (.-served party) true)
    (some-> (.-turn party) (.signal))
    given))

(defn- wait-in
  "Joins a line until another thread serves the caller. It gives the party, or nil if the time runs out."
  ^Party [^ReentrantLock lock ^ArrayDeque line fair? item nanos]
  (when (pos? (long nanos))
    (let [party (Party. item (.newCondition lock) false)]
      (if fair? (.addLast line party) (.addFirst line party))
      (when (await-or-withdraw (.-turn party) nanos (.-served party) (.remove line party))
        party))))

(defclass ^:abstract Handover [^boolean fair ^:public ^ReentrantLock lock ^:public ^ArrayDeque givers
                               ^:public ^ArrayDeque takers]
  :extends PatientQueue
  Serializable
  (new [_ ^boolean fair]
    (set! lock (ReentrantLock.))
    (set! givers (ArrayDeque.))
    (set! takers (ArrayDeque.)))
  (^:final ^boolean give [_ item ^long nanos]
    (Objects/requireNonNull item)
    (with-lock lock
      (if-let [taker (.poll takers)]
        (do (serve taker item) true)
        (do (heed-interrupt nanos) (some? (wait-in lock givers fair item nanos))))))
  (extract [_ nanos]
    (with-lock lock
      (if-let [giver (.poll givers)]
        (serve giver nil)
        (do (heed-interrupt nanos) (some-> (wait-in lock takers fair nil nanos) (.-item)))))))

(defclass java.util.concurrent.SynchronousQueue []
  :extends Handover
  (new [_] (super/new false))
  (new [_ ^boolean fair] (super/new fair))
  (insert [this item nanos] (.give this item nanos))
  (size [_] 0)
  (remainingCapacity [_] 0)
  (peek [_] nil)
  (clear [_])
  (iterator [_] (Collections/emptyIterator)))

(defclass java.util.concurrent.LinkedTransferQueue []
  :extends Handover
  TransferQueue
  (new [_] (super/new true))
  (new [this ^Collection source] (this/new) (.addAll this source))
  (insert [this item _] (with-lock lock (or (.give this item at-once) (.add givers (Party. item nil false)))))
  (transfer [this item] (.give this item forever))
  (tryTransfer [this item] (.give this item at-once))
  (tryTransfer [this item amount unit] (.give this item (patience amount unit)))
  (getWaitingConsumerCount [_] (with-lock lock (.size takers)))
  (hasWaitingConsumer [this] (pos? (.getWaitingConsumerCount this)))
  (size [_] (with-lock lock (.size givers)))
  (peek [_] (with-lock lock (some-> ^Party (.peek givers) (.-item))))
  (^:private ^boolean removeWhere [_ unwanted?]
    (with-lock lock
      (if-let [party (some #(when (unwanted? (.-item ^Party %)) %) givers)]
        (do (serve party nil) (.remove givers party))
        false)))
  (^boolean remove [this item] (.removeWhere this #(Objects/equals item %)))
  (iterator [this]
    (snapshot-iterator (with-lock lock (mapv #(.-item ^Party %) givers))
                       (fn [item] (.removeWhere this #(identical? item %))))))

(defclass java.util.concurrent.Exchanger [^ReentrantLock lock ^ArrayDeque line]
  (new [_] (set! lock (ReentrantLock.)) (set! line (ArrayDeque.)))
  (exchange [this item] (.exchange this item forever TimeUnit/NANOSECONDS))
  (exchange [_ item ^long amount ^TimeUnit unit]
    (heed-interrupt forever)
    (with-lock lock
      (if-let [partner (.poll line)]
        (serve partner item)
        (if-let [^Party party (wait-in lock line true item (patience amount unit))]
          (.-item party)
          (throw (TimeoutException.)))))))
