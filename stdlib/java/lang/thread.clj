(ns java.lang.thread
  "The members of Thread that are not in C++."
  (:require [java.lang.thread-builders]
            [java.lang.thread-group :refer [group-of in-group]]
            [kiln.class :refer [defenum extend-class]])
  (:import (java.lang Thread$Builder$OfPlatform Thread$Builder$OfVirtual)
           (java.lang.thread_builders PlatformBuilder VirtualBuilder)
           (java.time Duration)
           (java.util HashMap Map)))

(defenum java.lang.Thread$State [NEW RUNNABLE BLOCKED WAITING TIMED_WAITING TERMINATED])

;; A duration can be longer than a long can count in milliseconds.
(defn- millis-in ^long [^Duration duration]
  (+ (* 1000 (min (.getSeconds duration) (quot Long/MAX_VALUE 2000))) (quot (.getNano duration) 1000000)))

(defn- odd-nanos-in ^long [^Duration duration] (rem (.getNano duration) 1000000))

(extend-class Thread
  (new [^ThreadGroup group ^Runnable task] (in-group group (Thread. task)))
  (new [^ThreadGroup group ^String label] (in-group group (Thread. label)))
  (new [^ThreadGroup group ^Runnable task ^String label] (in-group group (Thread. task label)))
  (new [^ThreadGroup group ^Runnable task ^String label ^long stack-size]
    (doto (Thread. group task label) (kiln.lang.Threads/reserveStack stack-size)))
  (new [^ThreadGroup group ^Runnable task ^String label ^long stack-size ^boolean inherit?]
    (let [thread (Thread. group task label stack-size)]
      (when-not inherit? (kiln.lang.Threads/dropLocals thread))
      thread))

  (^:static ^Thread$Builder$OfPlatform ofPlatform [] (PlatformBuilder.))
  (^:static ^Thread$Builder$OfVirtual ofVirtual [] (VirtualBuilder.))
  (^:static ^Thread startVirtualThread [^Runnable task] (.start (VirtualBuilder.) task))

  (^:static ^void sleep [^Duration duration]
    (when-not (.isNegative duration) (Thread/sleep (millis-in duration) (int (odd-nanos-in duration)))))
  (^void join [this ^long millis ^int nanos]
    (when-not (<= 0 nanos 999999) (throw (IllegalArgumentException. "nanosecond timeout value out of range")))
    (.join this (if (and (pos? nanos) (<= 0 millis (dec Long/MAX_VALUE))) (inc millis) millis)))
  (^boolean join [this ^Duration duration]
    (when (identical? Thread$State/NEW (.getState this)) (throw (IllegalThreadStateException. "Thread not started")))
    (when-not (or (.isNegative duration) (.isZero duration))
      (.join this (millis-in duration) (int (odd-nanos-in duration))))
    (not (.isAlive this)))
  (^void stop [_] (throw (UnsupportedOperationException.)))

  (^Thread$State getState [this] (aget (Thread$State/values) (kiln.lang.Threads/state this)))
  (^ThreadGroup getThreadGroup [this] (when-not (identical? Thread$State/TERMINATED (.getState this)) (group-of this)))
  (^Thread$UncaughtExceptionHandler getUncaughtExceptionHandler [this]
    (when-let [group (.getThreadGroup this)] (or (kiln.lang.Threads/handler this) group)))
  (^:static ^int activeCount [] (.activeCount (group-of (Thread/currentThread))))
  (^:static ^int enumerate [^Thread/1 array] (.enumerate (group-of (Thread/currentThread)) array))
  (^:static ^Map getAllStackTraces []
    (let [traces (HashMap.)]
      (doseq [^Thread thread (kiln.lang.Threads/running) :when (not (.isVirtual thread))]
        (.put traces thread (.getStackTrace thread)))
      traces))
  (^:static ^void dumpStack [] (.printStackTrace (Exception. "Stack trace"))))

(extend-class Thread$Builder$OfPlatform
  (^Thread$Builder$OfPlatform daemon [this] (.daemon this true)))
