(ns java.util.concurrent.thread-pool-executor
  "The rejection policies, and the members of ThreadPoolExecutor that are not in C++."
  (:require [java.util.concurrent.queues :refer [snapshot-iterator]]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.util.concurrent BlockingQueue Future RejectedExecutionException RejectedExecutionHandler
                                 ThreadFactory ThreadPoolExecutor TimeUnit)
           (java.util.concurrent.atomic AtomicLong)
           (java.util.concurrent.queues PatientQueue)))

(defn numbering-factory ^ThreadFactory [prefix]
  (let [serial (AtomicLong.)]
    (reify ThreadFactory
      (newThread [_ task]
        (doto (Thread. ^Runnable task (str prefix (.incrementAndGet serial)))
          (.setDaemon false)
          (.setPriority Thread/NORM_PRIORITY))))))

;; A pool that Executors made keeps its tasks itself. This shows them as a queue.
(defclass ^:final WaitingTasks [^ThreadPoolExecutor pool]
  :extends PatientQueue
  (size [_] (kiln.lang.ThreadPools/waitingCount pool))
  (peek [_] (first (kiln.lang.ThreadPools/waitingTasks pool)))
  (iterator [_] (snapshot-iterator (kiln.lang.ThreadPools/waitingTasks pool) #(kiln.lang.ThreadPools/withdraw pool %)))
  (^boolean remove [_ task] (kiln.lang.ThreadPools/withdraw pool task))
  (remainingCapacity [this] (- Integer/MAX_VALUE (.size this)))
  (insert [_ task _] (.execute pool task) true)
  (extract [_ nanos]
    (or (some #(when (kiln.lang.ThreadPools/withdraw pool %) %) (kiln.lang.ThreadPools/waitingTasks pool))
        (when (pos? nanos)
          (throw (UnsupportedOperationException. "Kiln cannot wait on the queue of a pool that Executors made"))))))

(defn- queue-of ^BlockingQueue [pool] (or (kiln.lang.ThreadPools/queue pool) (WaitingTasks. pool)))

(defmacro ^:private defpolicy [class-name params & body]
  `(defclass ~class-name [] RejectedExecutionHandler
     (~'rejectedExecution [_# task# pool#] (let [~params [task# pool#]] ~@body))))

(defpolicy java.util.concurrent.ThreadPoolExecutor$AbortPolicy [task pool]
  (throw (RejectedExecutionException. (str "Task " task " rejected from " pool))))

(defpolicy java.util.concurrent.ThreadPoolExecutor$DiscardPolicy [_ _])

(defpolicy java.util.concurrent.ThreadPoolExecutor$CallerRunsPolicy [^Runnable task ^ThreadPoolExecutor pool]
  (when-not (.isShutdown pool) (.run task)))

(defpolicy java.util.concurrent.ThreadPoolExecutor$DiscardOldestPolicy [task ^ThreadPoolExecutor pool]
  (when-not (.isShutdown pool)
    (.poll (queue-of pool))
    (.execute pool task)))

(extend-class ThreadPoolExecutor
  (def ^:private ^RejectedExecutionHandler ABORT (ThreadPoolExecutor$AbortPolicy.))
  (^BlockingQueue getQueue [this] (queue-of this))
  (^RejectedExecutionHandler getRejectedExecutionHandler [this]
    (or (kiln.lang.ThreadPools/handler this) ThreadPoolExecutor/ABORT))
  (^ThreadFactory getThreadFactory [this]
    (or (kiln.lang.ThreadPools/factory this) (numbering-factory (kiln.lang.ThreadPools/prefix this))))
  (^long getKeepAliveTime [this ^TimeUnit unit]
    (.convert unit (kiln.lang.ThreadPools/idleNanos this) TimeUnit/NANOSECONDS))
  (^long getTaskCount [this]
    (+ (kiln.lang.ThreadPools/waitingCount this) (.getActiveCount this) (.getCompletedTaskCount this)))
  (^boolean isTerminating [this] (and (.isShutdown this) (not (.isTerminated this))))
  (^int prestartAllCoreThreads [this] (loop [started 0] (if (.prestartCoreThread this) (recur (inc started)) started)))
  (^boolean remove [this ^Runnable task] (.remove (queue-of this) task))
  (^void purge [this] (.removeIf (queue-of this) #(and (instance? Future %) (.isCancelled ^Future %)))))
