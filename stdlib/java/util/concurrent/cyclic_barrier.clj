(ns java.util.concurrent.cyclic-barrier
  (:require [java.util.concurrent.waiting :refer [await-or-withdraw forever patience with-lock]]
            [kiln.class :refer [defclass]])
  (:import (java.util.concurrent BrokenBarrierException TimeoutException TimeUnit)
           (java.util.concurrent.locks Condition ReentrantLock)))

;; `round` holds nil while threads gather, and then :tripped or :broken.
(defclass java.util.concurrent.CyclicBarrier [^int parties ^Runnable action ^ReentrantLock lock ^Condition ended
                                              ^:unsynchronized-mutable round ^:unsynchronized-mutable ^long waiting]
  (new [_ ^int parties] (this/new parties nil))
  (new [_ ^int parties ^Runnable action]
    (when (< parties 1) (throw (IllegalArgumentException.)))
    (set! lock (ReentrantLock.))
    (set! ended (.newCondition lock))
    (set! round (volatile! nil)))

  (^:private ^void endRound [_ outcome]
    (vreset! round outcome)
    (set! waiting 0)
    (.signalAll ended))
  (^:private ^void trip [this]
    (try (some-> action (.run))
         (catch Throwable failure (.endRound this :broken) (throw failure)))
    (.endRound this :tripped)
    (set! round (volatile! nil)))

  (^int await [this] (.await this forever TimeUnit/NANOSECONDS))
  (^int await [this ^long amount ^TimeUnit unit]
    (with-lock lock
      (when @round (throw (BrokenBarrierException.)))
      (when (Thread/interrupted) (.endRound this :broken) (throw (InterruptedException.)))
      (set! waiting (inc waiting))
      (let [own round, missing (- parties waiting)]
        (cond (zero? missing) (.trip this)
              (not (await-or-withdraw ended (patience amount unit) @own (.endRound this :broken)))
              (throw (TimeoutException.))
              (= :broken @own) (throw (BrokenBarrierException.)))
        missing)))
  (^void reset [this] (with-lock lock (.endRound this :broken) (set! round (volatile! nil))))
  (^boolean isBroken [_] (with-lock lock (some? @round)))
  (^int getNumberWaiting [_] (with-lock lock waiting))
  (^int getParties [_] parties))
