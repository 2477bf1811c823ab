(ns java.util.concurrent.executors
  "The members of Executors that are not in C++."
  (:require [java.util.concurrent.executor-completion-service :refer [as-callable]]
            [java.util.concurrent.thread-pool-executor :refer [numbering-factory]]
            [java.util.concurrent.waiting :refer [await-until patience with-lock]]
            [java.util.forwarding :refer [with-forwarded]]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.util HashSet Objects)
           (java.util.concurrent AbstractExecutorService Executors ExecutorService RejectedExecutionException
                                 ScheduledExecutorService ScheduledFuture ScheduledThreadPoolExecutor ThreadFactory
                                 TimeUnit)
           (java.util.concurrent.locks Condition ReentrantLock)))

(defclass ^:final ThreadPerTask [^ThreadFactory factory ^HashSet threads ^ReentrantLock lock ^Condition quiet
                                 ^:unsynchronized-mutable ^boolean closed]
  :extends AbstractExecutorService
  (new [_ ^ThreadFactory factory]
    (set! threads (HashSet.))
    (set! lock (ReentrantLock.))
    (set! quiet (.newCondition lock)))
  (^:private ^void forget [_ thread] (with-lock lock (.remove threads thread) (.signalAll quiet)))
  (execute [this task]
    (Objects/requireNonNull task)
    (let [^Thread thread (.newThread factory #(try (.run ^Runnable task)
                                                   (finally (.forget this (Thread/currentThread)))))]
      (when-not (with-lock lock (and thread (not closed) (.add threads thread))) (throw (RejectedExecutionException.)))
      (try (.start thread)
           (catch Throwable failure (.forget this thread) (throw failure)))))
  (shutdown [_] (with-lock lock (set! closed true) (.signalAll quiet)))
  (shutdownNow [this]
    (.shutdown this)
    (run! #(.interrupt ^Thread %) (with-lock lock (vec threads)))
    [])
  (isShutdown [_] (with-lock lock closed))
  (isTerminated [_] (with-lock lock (and closed (.isEmpty threads))))
  (awaitTermination [this amount unit]
    (with-lock lock (await-until quiet (patience amount unit) (.isTerminated this)))))

(with-forwarded
  (defclass Unconfigurable [^:public ^ExecutorService executor] :extends AbstractExecutorService)
  executor (do) [(execute task) (shutdown) (shutdownNow) (isShutdown) (isTerminated) (awaitTermination amount unit)])

(with-forwarded
  (defclass ^:final UnconfigurableScheduler [^ScheduledExecutorService scheduler]
    :extends Unconfigurable
    ScheduledExecutorService
    (new [_ ^ScheduledExecutorService scheduler] (super/new scheduler)))
  scheduler (do)
  [(^ScheduledFuture schedule ^Callable body ^long delay ^TimeUnit unit)
   (^ScheduledFuture schedule ^Runnable body ^long delay ^TimeUnit unit)
   (scheduleAtFixedRate body delay period unit) (scheduleWithFixedDelay body delay pause unit)])

(extend-class Executors
  (^:static ^Callable callable [^Runnable body] (as-callable body nil))
  (^:static ^Callable callable [^Runnable body result] (as-callable body result))
  (^:static ^ThreadFactory defaultThreadFactory [] (numbering-factory (kiln.lang.ThreadPools/nextPrefix)))
  (^:static ^ScheduledExecutorService newScheduledThreadPool [^int size] (ScheduledThreadPoolExecutor. size))
  (^:static ^ScheduledExecutorService newScheduledThreadPool [^int size ^ThreadFactory factory]
    (ScheduledThreadPoolExecutor. size factory))
  (^:static ^ScheduledExecutorService newSingleThreadScheduledExecutor [] (ScheduledThreadPoolExecutor. 1))
  (^:static ^ScheduledExecutorService newSingleThreadScheduledExecutor [^ThreadFactory factory]
    (ScheduledThreadPoolExecutor. 1 factory))
  (^:static ^ExecutorService newThreadPerTaskExecutor [^ThreadFactory factory]
    (ThreadPerTask. (Objects/requireNonNull factory)))
  (^:static ^ExecutorService unconfigurableExecutorService [^ExecutorService executor]
    (Unconfigurable. (Objects/requireNonNull executor)))
  (^:static ^ScheduledExecutorService unconfigurableScheduledExecutorService [^ScheduledExecutorService scheduler]
    (UnconfigurableScheduler. (Objects/requireNonNull scheduler))))
