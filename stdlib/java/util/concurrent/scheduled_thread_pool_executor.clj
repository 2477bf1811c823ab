(ns java.util.concurrent.scheduled-thread-pool-executor
  "A ThreadPoolExecutor whose queue is a DelayQueue."
  (:require [java.util.concurrent.executor-completion-service :refer [as-callable]]
            [java.util.concurrent.thread-pool-executor]
            [java.util.concurrent.waiting :refer [deadline-after patience]]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.util.concurrent Delayed DelayQueue Future FutureTask RejectedExecutionHandler RunnableScheduledFuture
                                 ScheduledExecutorService ScheduledFuture ThreadFactory ThreadPoolExecutor TimeUnit)
           (java.util.concurrent.atomic AtomicLong)))

(defclasses
  ;; `next-due` is nil, or gives the time of the next run from that of the last. `outer` is the task as it is queued.
  (defclass ^:final Task [^ScheduledThreadPoolExecutor pool ^:volatile-mutable ^long due next-due ^long serial
                          ^:unsynchronized-mutable ^RunnableScheduledFuture outer]
    :extends FutureTask
    RunnableScheduledFuture
    (def ^:private ^AtomicLong SERIAL (AtomicLong.))
    (new [_ ^ScheduledThreadPoolExecutor pool ^Callable body ^long due next-due]
      (super/new body)
      (set! serial (.getAndIncrement Task/SERIAL)))
    (isPeriodic [_] (some? next-due))
    (getDelay [_ unit] (.convert ^TimeUnit unit (- due (System/nanoTime)) TimeUnit/NANOSECONDS))
    (compareTo [this other]
      (cond (not (instance? Task other))
            (Long/compare (.getDelay this TimeUnit/NANOSECONDS) (.getDelay ^Delayed other TimeUnit/NANOSECONDS))
            (== due (.-due ^Task other)) (Long/compare serial (.-serial ^Task other))
            :else (Long/compare due (.-due ^Task other))))
    (cancel [this interrupt?]
      (let [cancelled? (super/.cancel this interrupt?)]
        (when (and cancelled? (or (.getRemoveOnCancelPolicy pool) (.isShutdown pool))) (.remove pool outer))
        cancelled?))
    (run [this]
      (cond (not (.mayRun pool this)) (.cancel this false)
            (nil? next-due) (super/.run this)
            (.runAndReset this) (do (set! due (long (next-due due)))
                                    (when-not (.enqueue pool outer #(.mayRun pool this)) (.cancel this false))))))

  (defclass java.util.concurrent.ScheduledThreadPoolExecutor
    [^:volatile-mutable ^boolean keeps-periodic ^:volatile-mutable ^boolean drops-delayed
     ^:volatile-mutable ^boolean removes-cancelled ^:volatile-mutable ^boolean stopped]
    :extends ThreadPoolExecutor
    ScheduledExecutorService
    (new [_ ^int size] (super/new size Integer/MAX_VALUE 10 TimeUnit/MILLISECONDS (DelayQueue.)))
    (new [this ^int size ^ThreadFactory factory] (this/new size) (.setThreadFactory this factory))
    (new [this ^int size ^RejectedExecutionHandler handler] (this/new size) (.setRejectedExecutionHandler this handler))
    (new [this ^int size ^ThreadFactory factory ^RejectedExecutionHandler handler]
      (this/new size factory)
      (.setRejectedExecutionHandler this handler))

    (^:private ^boolean mayRun [this ^RunnableScheduledFuture task]
      (or (not (.isShutdown this)) (and (not stopped) (if (.isPeriodic task) keeps-periodic (not drops-delayed)))))
    ;; A shutdown may come at any moment, so it asks `allowed?` again once the task is in the queue.
    (^:private ^boolean enqueue [this task allowed?]
      (and (boolean (allowed?))
           (.add (.getQueue this) task)
           (or (boolean (allowed?)) (not (.remove this task)))
           (do (kiln.lang.ThreadPools/startWorker this (max 1 (.getCorePoolSize this))) true)))
    (^:private ^ScheduledFuture accept [this ^Task task decorated]
      (set! (.-outer task) decorated)
      (when-not (.enqueue this decorated #(not (.isShutdown this)))
        (.rejectedExecution (.getRejectedExecutionHandler this) decorated this))
      decorated)
    (^:private ^ScheduledFuture acceptRunnable [this ^Runnable body ^long delay next-due]
      (let [task (Task. this (as-callable body nil) (deadline-after delay) next-due)]
        (.accept this task (.decorateTask this body task))))

    (^RunnableScheduledFuture decorateTask [_ ^Runnable _body ^RunnableScheduledFuture task] task)
    (^RunnableScheduledFuture decorateTask [_ ^Callable _body ^RunnableScheduledFuture task] task)
    ;; A function fits both overloads, and an unhinted call takes the first, which keeps its result.
    (^ScheduledFuture schedule [this ^Callable body ^long delay ^TimeUnit unit]
      (let [task (Task. this body (deadline-after (patience delay unit)) nil)]
        (.accept this task (.decorateTask this body task))))
    (^ScheduledFuture schedule [this ^Runnable body ^long delay ^TimeUnit unit]
      (.acceptRunnable this body (patience delay unit) nil))
    (scheduleAtFixedRate [this body delay period unit]
      (when-not (pos? period) (throw (IllegalArgumentException.)))
      (let [nanos (min (patience period unit) (quot Long/MAX_VALUE 4))]
        (.acceptRunnable this body (patience delay unit) #(+ (long %) nanos))))
    (scheduleWithFixedDelay [this body delay pause unit]
      (when-not (pos? pause) (throw (IllegalArgumentException.)))
      (.acceptRunnable this body (patience delay unit) (fn [_] (deadline-after (patience pause unit)))))
    (execute [this body] (.acceptRunnable this body 0 nil))
    (^Future submit [this ^Callable body] (.schedule this body 0 TimeUnit/NANOSECONDS))
    (^Future submit [this ^Runnable body] (.acceptRunnable this body 0 nil))
    (^Future submit [this ^Runnable body result] (.submit this (as-callable body result)))

    (^:private ^void applyPolicies [this]
      (when (.isShutdown this)
        (doseq [^RunnableScheduledFuture task (vec (.getQueue this))
                :when (or (.isCancelled task)
                          (and (not (.mayRun this task))
                               (or (.isPeriodic task) (pos? (.getDelay task TimeUnit/NANOSECONDS)))))]
          (when (.remove this task) (.cancel task false)))))
    (shutdown [this] (super/.shutdown this) (.applyPolicies this))
    (shutdownNow [this] (set! stopped true) (super/.shutdownNow this))

    (^boolean getRemoveOnCancelPolicy [_] removes-cancelled)
    (^void setRemoveOnCancelPolicy [_ ^boolean remove?] (set! removes-cancelled remove?))
    (^boolean getContinueExistingPeriodicTasksAfterShutdownPolicy [_] keeps-periodic)
    (^void setContinueExistingPeriodicTasksAfterShutdownPolicy [this ^boolean continue?]
      (set! keeps-periodic continue?)
      (.applyPolicies this))
    (^boolean getExecuteExistingDelayedTasksAfterShutdownPolicy [_] (not drops-delayed))
    (^void setExecuteExistingDelayedTasksAfterShutdownPolicy [this ^boolean execute?]
      (set! drops-delayed (not execute?))
      (.applyPolicies this))))

(defn daemon-scheduler
  "Its threads do not keep the process alive."
  ^ScheduledThreadPoolExecutor [size ^String thread-name]
  (ScheduledThreadPoolExecutor.
    (int size) (reify ThreadFactory (newThread [_ task] (doto (Thread. task thread-name) (.setDaemon true))))))
