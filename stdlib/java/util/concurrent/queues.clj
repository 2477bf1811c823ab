(ns java.util.concurrent.queues
  "What the blocking queues that are written in Clojure share."
  (:require [java.util.concurrent.waiting :refer [at-once await-signal await-until forever heed-interrupt patience
                                                  with-lock]]
            [kiln.class :refer [defclass]])
  (:import (java.util AbstractQueue ArrayList Collection Iterator Objects Queue)
           (java.util.concurrent BlockingQueue TimeUnit)
           (java.util.concurrent.locks Condition ReentrantLock)))

(defn snapshot-iterator
  "It iterates over a copy, and calls `remove-item` to remove."
  ^Iterator [^Iterable snapshot remove-item]
  (let [items (.iterator snapshot), given (volatile! nil)]
    (reify Iterator
      (hasNext [_] (.hasNext items))
      (next [_] (vreset! given (.next items)))
      (remove [_]
        (remove-item (or @given (throw (IllegalStateException.))))
        (vreset! given nil)))))

;; All of BlockingQueue, from two methods that take a patience.
(defclass ^:abstract PatientQueue []
  :extends AbstractQueue
  BlockingQueue
  (^:abstract ^boolean insert [_ item ^long nanos])
  (^:abstract extract [_ ^long nanos])

  (offer [this item] (.insert this (Objects/requireNonNull item) at-once))
  (offer [this item amount unit] (.insert this (Objects/requireNonNull item) (patience amount unit)))
  (put [this item] (.insert this (Objects/requireNonNull item) forever))
  (poll [this] (.extract this at-once))
  (poll [this amount unit] (.extract this (patience amount unit)))
  (take [this] (.extract this forever))
  (remainingCapacity [_] Integer/MAX_VALUE)
  (drainTo [this target] (.drainTo this target Integer/MAX_VALUE))
  (drainTo [this target most]
    (when (identical? this (Objects/requireNonNull target)) (throw (IllegalArgumentException.)))
    (loop [moved 0]
      (if-some [item (when (< moved most) (.poll this))]
        (do (.add ^Collection target item) (recur (inc moved)))
        moved))))

;; An ordinary queue behind a lock.
(defclass ^:abstract LockedQueue [^:public ^Queue items ^long capacity ^:public ^ReentrantLock lock
                                  ^Condition arrival ^Condition departure]
  :extends PatientQueue
  (new [_ ^Queue items ^long capacity]
    (set! lock (ReentrantLock.))
    (set! arrival (.newCondition lock))
    (set! departure (.newCondition lock)))

  ;; How long it is until the head may be taken.
  (^long headDelay [_] (if (.isEmpty items) forever 0))

  (^:final ^boolean insertBy [_ add item ^long nanos]
    (with-lock lock
      (and (await-until departure nanos (< (.size items) capacity))
           (do (add items (Objects/requireNonNull item))
               (.signal arrival)
               true))))
  (^:final extractBy [this take-item ^long nanos]
    (heed-interrupt nanos)
    (with-lock lock
      (try (loop [left nanos]
             (let [delay (.headDelay this), pause (min left delay)]
               (cond (not (pos? delay)) (do (.signal departure) (take-item items))
                     (pos? left) (let [unused (await-signal arrival pause)]
                                   (recur (if (== left forever) left (- left (- pause unused))))))))
           ;; Another thread must now watch the head.
           (finally (when-not (.isEmpty items) (.signal arrival))))))
  (^:final changeBy [_ change] (with-lock lock (.signalAll departure) (change items)))
  (^:final ^ArrayList snapshot [_] (with-lock lock (ArrayList. items)))
  (^:final ^Iterator iteratorOver [this snapshot]
    (snapshot-iterator snapshot
                       (fn [item]
                         (.changeBy this (fn [_]
                                           (let [own (.iterator items)]
                                             (loop []
                                               (when (.hasNext own)
                                                 (if (identical? item (.next own)) (.remove own) (recur))))))))))

  (insert [this item nanos] (.insertBy this #(.add ^Queue %1 %2) item nanos))
  (extract [this nanos] (.extractBy this #(.poll ^Queue %) nanos))
  (peek [_] (with-lock lock (.peek items)))
  (size [_] (with-lock lock (.size items)))
  (iterator [this] (.iteratorOver this (.snapshot this)))
  (^boolean remove [this item] (.changeBy this #(.remove ^Queue % ^Object item)))
  (removeIf [this unwanted?] (.changeBy this #(.removeIf ^Queue % unwanted?)))
  (clear [this] (.changeBy this #(.clear ^Queue %))))
