(ns java.util.concurrent.waiting
  "Locking and timed waiting, for the classes that block. A patience is a time in nanoseconds."
  (:import (java.util.concurrent TimeUnit)
           (java.util.concurrent.locks Condition ReentrantLock)))

(def ^:const forever Long/MAX_VALUE)
;; Unlike a patience of 0, it does not react to a pending interrupt.
(def ^:const at-once -1)

(defn patience ^long [^long amount ^TimeUnit unit] (max 0 (.toNanos unit amount)))

(defn deadline-after
  "A time on the clock of System/nanoTime, near enough that differences cannot overflow."
  ^long [^long nanos]
  (+ (System/nanoTime) (min (max nanos 0) (quot Long/MAX_VALUE 4))))

(defn time-left ^long [^long deadline] (max 0 (- deadline (System/nanoTime))))

(defn heed-interrupt [^long nanos]
  (when (and (not (== nanos at-once)) (Thread/interrupted)) (throw (InterruptedException.))))

(defmacro with-lock [lock & body]
  `(let [^ReentrantLock lock# ~lock]
     (.lock lock#)
     (try ~@body (finally (.unlock lock#)))))

(defn await-signal
  "Gives the patience that is left."
  ^long [^Condition condition ^long nanos]
  (if (== nanos forever) (do (.await condition) forever) (max 0 (.awaitNanos condition nanos))))

(defmacro await-until
  "Waits until `test` holds, and gives false if the time runs out first."
  [condition nanos test]
  `(loop [left# (long ~nanos)]
     (cond ~test true
           (pos? left#) (recur (await-signal ~condition left#))
           :else false)))

(defmacro await-or-withdraw
  "As await-until, but it does `withdraw` if it gives up. Once `test` holds, an interrupt only stays pending."
  [condition nanos test withdraw]
  `(try (or (await-until ~condition ~nanos ~test) (do ~withdraw false))
        (catch InterruptedException interrupt#
          (when-not ~test ~withdraw (throw interrupt#))
          (.interrupt (Thread/currentThread))
          true)))

(defn uninterruptibly
  "Calls `f` again after each interrupt, and then leaves the interrupt pending."
  [f]
  (loop [interrupted? false]
    (let [result (try (f) (catch InterruptedException _ ::interrupted))]
      (if (identical? result ::interrupted)
        (recur true)
        (do (when interrupted? (.interrupt (Thread/currentThread))) result)))))
