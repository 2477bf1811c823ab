(ns java.util.concurrent.fork-join-pool
  "ForkJoinPool, with its tasks and its threads.

  Each worker has a deque of the tasks that it has forked, from whose other end idle workers steal. Whoever claims a
  task runs it. So a worker that joins a task runs it at once, unless another is at it. Then it waits, and the pool may
  have one more thread meanwhile."
  (:require [java.lang.thread]
            [java.util.concurrent.executor-completion-service :refer [as-callable]]
            [java.util.concurrent.scheduled-thread-pool-executor :refer [daemon-scheduler]]
            [java.util.concurrent.waiting :refer [await-until deadline-after forever patience time-left
                                                  uninterruptibly with-lock]]
            [java.util.forwarding :refer [with-forwarded]]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io Serializable)
           (java.util ArrayDeque Arrays Collection Objects)
           (java.util.concurrent AbstractExecutorService CancellationException ExecutionException
                                 ForkJoinPool$ForkJoinWorkerThreadFactory ForkJoinPool$ManagedBlocker Future
                                 RejectedExecutionException RunnableFuture ScheduledExecutorService ScheduledFuture
                                 TimeoutException TimeUnit)
           (java.util.concurrent.atomic AtomicLong)
           (java.util.concurrent.locks Condition ReentrantLock)
           (java.util.function Predicate)))

(def ^:private ^:const most-threads 0x7FFF)

(defn- processors ^long [] (.availableProcessors (Runtime/getRuntime)))

(defn- check-parallelism [^long size] (when-not (<= 1 size most-threads) (throw (IllegalArgumentException.))))

(defn- unchecked [^Callable body]
  (Objects/requireNonNull body)
  #(try (.call body)
        (catch RuntimeException failure (throw failure))
        (catch Exception failure (throw (RuntimeException. failure)))))

(defclasses
  ;; `outcome` is nil, then :normal, :cancelled or an exception. The task's monitor guards its changes.
  (defclass ^:abstract java.util.concurrent.ForkJoinTask
    [^:volatile-mutable outcome ^:unsynchronized-mutable ^boolean claimed ^:unsynchronized-mutable ^boolean awaited
     ^:unsynchronized-mutable ^ForkJoinPool home]
    Future Serializable
    (new [_])
    (^:abstract ^boolean exec [_])
    (^:abstract getRawResult [_])
    (^:abstract ^void setRawResult [_ value])

    (^:private ^void settle [this result]
      (locking this
        (when (nil? outcome)
          (set! outcome result)
          (when awaited (.notifyAll this)))))
    (^:private ^void perform [this]
      (when (nil? outcome)
        (try (when (.exec this) (.settle this :normal))
             (catch Throwable failure (.settle this failure)))))
    (^:private ^void performIfUnclaimed [this]
      (when (locking this (and (not claimed) (set! claimed true))) (.perform this)))
    (^:private ^boolean awaitOutcome [this ^long nanos]
      (when (and (nil? outcome) (identical? home (ForkJoinTask/getPool)) home)
        (.tryUnfork this)
        (.performIfUnclaimed this))
      (when (nil? outcome)
        (let [deadline (deadline-after nanos)]
          (ForkJoinPool/whileBlocked
            #(locking this
               (set! awaited true)
               (while (and (nil? outcome) (pos? (time-left deadline)))
                 (.wait this (if (== nanos forever) 0 (inc (quot (time-left deadline) 1000000)))))))))
      (some? outcome))

    (^:final ^ForkJoinTask fork [this]
      (if-let [^ForkJoinWorkerThread worker (ForkJoinWorkerThread/current)]
        (.push (.getPool worker) (.-forked worker) this)
        (.submit (ForkJoinPool/commonPool) this))
      this)
    (^boolean tryUnfork [this]
      (if-let [^ArrayDeque forked (some-> (ForkJoinWorkerThread/current) (.-forked))]
        (locking forked (and (identical? this (.peekLast forked)) (some? (.pollLast forked))))
        false))
    (^:final ^void quietlyJoin [this] (uninterruptibly #(.awaitOutcome this forever)))
    (^:final ^boolean quietlyJoin [this ^long amount ^TimeUnit unit] (.awaitOutcome this (patience amount unit)))
    (^:final ^void quietlyInvoke [this] (.perform this) (.quietlyJoin this))
    (^:final join [this]
      (.quietlyJoin this)
      (some-> (.getException this) (throw))
      (.getRawResult this))
    (^:final invoke [this] (.perform this) (.join this))
    (^:final get [this] (.get this forever TimeUnit/NANOSECONDS))
    (^:final get [this amount unit]
      (when-not (.awaitOutcome this (patience amount unit)) (throw (TimeoutException.)))
      (when (instance? Throwable outcome) (throw (ExecutionException. ^Throwable outcome)))
      (.join this))

    (cancel [this _interrupt?] (.settle this :cancelled) (.isCancelled this))
    (^void complete [this value] (.setRawResult this value) (.quietlyComplete this))
    (^:final ^void quietlyComplete [this] (.settle this :normal))
    (^void completeExceptionally [this ^Throwable failure]
      (.settle this (if (or (instance? RuntimeException failure) (instance? Error failure))
                      failure
                      (RuntimeException. failure))))
    (^void reinitialize [this] (locking this (set! outcome nil) (set! claimed false) (set! home nil)))
    (^:final isDone [_] (some? outcome))
    (^:final isCancelled [_] (identical? outcome :cancelled))
    (^:final ^boolean isCompletedNormally [_] (identical? outcome :normal))
    (^:final ^boolean isCompletedAbnormally [this] (and (.isDone this) (not (.isCompletedNormally this))))
    (^:final ^Throwable getException [this]
      (cond (.isCancelled this) (CancellationException.), (instance? Throwable outcome) outcome))

    (^:static ^ForkJoinPool getPool [] (some-> (ForkJoinWorkerThread/current) (.getPool)))
    (^:static ^boolean inForkJoinPool [] (some? (ForkJoinWorkerThread/current)))
    (^:static ^int getQueuedTaskCount [] (or (some-> (ForkJoinWorkerThread/current) (.getQueuedTaskCount)) 0))
    (^:static ^ForkJoinTask adapt [^Runnable body] (Adapted. (as-callable body nil) false))
    (^:static ^ForkJoinTask adapt [^Runnable body result] (Adapted. (as-callable body result) false))
    (^:static ^ForkJoinTask adapt [^Callable body] (Adapted. (unchecked body) false))
    (^:static ^ForkJoinTask adaptInterruptible [^Runnable body] (Adapted. (as-callable body nil) true))
    (^:static ^ForkJoinTask adaptInterruptible [^Runnable body result] (Adapted. (as-callable body result) true))
    (^:static ^ForkJoinTask adaptInterruptible [^Callable body] (Adapted. body true))
    (^:static ^void invokeAll [^ForkJoinTask one ^ForkJoinTask other] (.fork other) (.invoke one) (.join other))
    (^:static ^void invokeAll [^ForkJoinTask/1 tasks] (ForkJoinTask/invokeAll (Arrays/asList tasks)))
    (^:static ^Collection invokeAll [^Collection tasks]
      (run! #(.fork ^ForkJoinTask %) (reverse (rest tasks)))
      (try (when-let [[^ForkJoinTask own & others] (seq tasks)]
             (.invoke own)
             (run! #(.join ^ForkJoinTask %) others))
           (catch Throwable failure (run! future-cancel tasks) (throw failure)))
      tasks))

  (defclass ^:final Adapted [^Callable body ^boolean interruptible ^:unsynchronized-mutable result
                             ^:unsynchronized-mutable ^Thread runner]
    :extends ForkJoinTask
    RunnableFuture
    (new [_ ^Callable body ^boolean interruptible] (Objects/requireNonNull body))
    (getRawResult [_] result)
    (setRawResult [_ value] (set! result value))
    (exec [this]
      (locking this (set! runner (Thread/currentThread)))
      (try (set! result (.call body))
           (finally (locking this (set! runner nil))))
      true)
    (run [this] (.quietlyInvoke this))
    (cancel [this interrupt?]
      (let [cancelled? (super/.cancel this interrupt?)]
        (when (and cancelled? interrupt? interruptible) (locking this (some-> runner (.interrupt))))
        cancelled?)))

  (defclass java.util.concurrent.ForkJoinWorkerThread [^ForkJoinPool pool ^ArrayDeque forked
                                                       ^:unsynchronized-mutable ^int index]
    :extends Thread
    (new [_ ^ForkJoinPool pool] (this/new nil pool true))
    (new [this ^ThreadGroup group ^ForkJoinPool pool ^boolean keep-locals?]
      (super/new group (str (.-prefix pool) (.incrementAndGet (.-serial pool))))
      (set! forked (ArrayDeque.))
      (when-not keep-locals? (kiln.lang.Threads/dropLocals this))
      (.setDaemon this true)
      (some->> (.getUncaughtExceptionHandler pool) (.setUncaughtExceptionHandler this)))
    (^:private ^:static ^ForkJoinWorkerThread current []
      (let [thread (Thread/currentThread)] (when (instance? ForkJoinWorkerThread thread) thread)))
    (^ForkJoinPool getPool [_] pool)
    (^int getPoolIndex [_] index)
    (^int getQueuedTaskCount [_] (locking forked (.size forked)))
    (^void onStart [_])
    (^void onTermination [_ ^Throwable _failure])
    (run [this]
      (let [failure (try (.onStart this) (.work pool this) nil (catch Throwable failure failure))]
        (try (.onTermination this failure)
             (finally (.retire pool this)))
        (some-> failure (throw)))))

  ;; The lock guards changes to the fields. `size` counts the workers that may yet take a task, `threads` all.
  (with-forwarded
    (defclass java.util.concurrent.ForkJoinPool
      [^:volatile-mutable ^int parallelism ^ForkJoinPool$ForkJoinWorkerThreadFactory factory
       ^Thread$UncaughtExceptionHandler handler ^boolean oldest-first ^int most ^int least-running ^Predicate saturate
       ^long idle-nanos ^:unsynchronized-mutable ^String prefix ^AtomicLong serial ^AtomicLong steals
       ^ArrayDeque submissions ^ReentrantLock lock ^Condition arrival ^Condition quiet ^:volatile-mutable workers
       ^:volatile-mutable ^long size ^:volatile-mutable ^long threads ^:volatile-mutable ^long idle
       ^:volatile-mutable ^long blocked ^:volatile-mutable ^boolean closed ^:volatile-mutable ^boolean stopped
       ^:unsynchronized-mutable ^boolean common ^:volatile-mutable ^ScheduledExecutorService timer]
      :extends AbstractExecutorService
      ScheduledExecutorService
      (def ^ForkJoinPool$ForkJoinWorkerThreadFactory defaultForkJoinWorkerThreadFactory
        (reify ForkJoinPool$ForkJoinWorkerThreadFactory (newThread [_ pool] (ForkJoinWorkerThread. pool))))
      (def ^:private ^AtomicLong POOLS (AtomicLong.))
      (def ^:private ^ForkJoinPool COMMON
        (let [pool (ForkJoinPool. (int (max 1 (dec (processors)))))]
          (.decrementAndGet ForkJoinPool/POOLS)
          (set! (.-prefix pool) "ForkJoinPool.commonPool-worker-")
          (set! (.-common pool) true)
          pool))
      (^:static ^ForkJoinPool commonPool [] ForkJoinPool/COMMON)
      (^:static ^int getCommonPoolParallelism [] (.getParallelism ForkJoinPool/COMMON))

      (new [_] (this/new (int (processors))))
      (new [_ ^int parallelism] (this/new parallelism ForkJoinPool/defaultForkJoinWorkerThreadFactory nil false))
      (new [_ ^int parallelism ^ForkJoinPool$ForkJoinWorkerThreadFactory factory
            ^Thread$UncaughtExceptionHandler handler ^boolean oldest-first]
        (this/new parallelism factory handler oldest-first 0 most-threads 1 nil 60 TimeUnit/SECONDS))
      ;; The JDK too has no use for the core size.
      (new [_ ^int parallelism ^ForkJoinPool$ForkJoinWorkerThreadFactory factory
            ^Thread$UncaughtExceptionHandler handler ^boolean oldest-first ^int _core-size ^int most ^int least-running
            ^Predicate saturate ^long idle-time ^TimeUnit unit]
        (check-parallelism parallelism)
        (when (or (< most parallelism) (not (pos? idle-time))) (throw (IllegalArgumentException.)))
        (Objects/requireNonNull factory)
        (set! idle-nanos (patience idle-time unit))
        (set! prefix (str "ForkJoinPool-" (.incrementAndGet ForkJoinPool/POOLS) "-worker-"))
        (set! serial (AtomicLong.))
        (set! steals (AtomicLong.))
        (set! submissions (ArrayDeque.))
        (set! workers [])
        (set! lock (ReentrantLock.))
        (set! arrival (.newCondition lock))
        (set! quiet (.newCondition lock)))

      ;; Workers
      (^:private ^long wantedSize [_] (min most (+ parallelism blocked)))
      (^:private deques [_] (cons submissions (map #(.-forked ^ForkJoinWorkerThread %) workers)))
      (^:private ^boolean hasTasks [this] (boolean (some #(locking % (not (.isEmpty ^ArrayDeque %))) (.deques this))))
      (^:private ^void startWorker [this]
        (let [started? (volatile! false), worker (volatile! nil)]
          (try (when-let [^ForkJoinWorkerThread thread (vreset! worker (.newThread factory this))]
                 (with-lock lock
                   (set! (.-index thread)
                         (int (first (remove (set (map #(.getPoolIndex ^ForkJoinWorkerThread %) workers)) (range)))))
                   (set! workers (conj workers thread)))
                 (.start thread)
                 (vreset! started? true))
               (finally (when-not @started?
                          (with-lock lock
                            (set! workers (filterv #(not (identical? % @worker)) workers))
                            (set! size (dec size))
                            (set! threads (dec threads))
                            (.signalAll quiet)))))))
      (^:private ^void summon [this]
        (when (and (or (pos? idle) (< size (.wantedSize this)))
                   (with-lock lock
                     (cond (pos? idle) (do (.signal arrival) false)
                           (< size (.wantedSize this)) (do (set! size (inc size)) (set! threads (inc threads)) true))))
          (.startWorker this)))
      (^:private ^void push [this ^ArrayDeque deque ^ForkJoinTask task]
        (set! (.-home task) this)
        (locking deque (.addLast deque task))
        (.summon this))
      (^:private ^ForkJoinTask findTask [this ^ArrayDeque own]
        (or (locking own (if oldest-first (.pollFirst own) (.pollLast own)))
            (when-let [task (some #(locking % (.pollFirst ^ArrayDeque %)) (.deques this))]
              (.incrementAndGet steals)
              (when (.hasTasks this) (.summon this))
              task)))
      (^:private ^void dismiss [_ worker]
        (when (some #(identical? % worker) workers)
          (set! workers (filterv #(not (identical? % worker)) workers))
          (set! size (dec size))))
      ;; Gives false, and dismisses the worker, if it is to end.
      (^:private ^boolean awaitTasks [this worker]
        (with-lock lock
          (set! idle (inc idle))
          (.signalAll quiet)
          (let [needed? #(and (not (and closed (== idle size))) (<= size (.wantedSize this)))]
            (uninterruptibly #(await-until arrival idle-nanos (or (.hasTasks this) (not (needed?))))))
          (set! idle (dec idle))
          (or (.hasTasks this)
              (do (.dismiss this worker) (.signal arrival) false))))
      (^:private ^void work [this ^ForkJoinWorkerThread worker]
        (loop []
          (if-let [^ForkJoinTask task (.findTask this (.-forked worker))]
            (do (if stopped (.cancel task false) (do (Thread/interrupted) (.performIfUnclaimed task)))
                (recur))
            (when (.awaitTasks this worker) (recur)))))
      (^:private ^void retire [this worker]
        (with-lock lock
          (.dismiss this worker)
          (set! threads (dec threads))
          (.signalAll quiet)))

      (^:private ^:static whileBlocked [wait]
        (if-let [^ForkJoinPool pool (ForkJoinTask/getPool)]
          (try (.countBlocked pool 1)
               (when (and (< (- (.-most pool) (.-blocked pool)) (.-least-running pool))
                          (not (some-> (.-saturate pool) (.test pool))))
                 (throw (RejectedExecutionException. "Thread limit exceeded replacing blocked worker")))
               (when (.hasTasks pool) (.summon pool))
               (wait)
               (finally (.countBlocked pool -1)))
          (wait)))
      (^:private ^void countBlocked [_ ^long change] (with-lock lock (set! blocked (+ blocked change))))
      (^:static ^void managedBlock [^ForkJoinPool$ManagedBlocker blocker]
        (when-not (.isReleasable blocker)
          (ForkJoinPool/whileBlocked #(while (not (or (.block blocker) (.isReleasable blocker)))))))

      ;; Tasks
      (^ForkJoinTask submit [this ^ForkJoinTask task]
        (set! (.-home task) this)
        (with-lock lock
          (when (and closed (or stopped (not (identical? this (ForkJoinTask/getPool)))))
            (throw (RejectedExecutionException.)))
          (locking submissions (.addLast submissions task)))
        (.summon this)
        task)
      (^ForkJoinTask submit [this ^Callable body] (.submit this (ForkJoinTask/adaptInterruptible body)))
      (^ForkJoinTask submit [this ^Runnable body]
        (.submit this ^ForkJoinTask (if (instance? ForkJoinTask body) body (ForkJoinTask/adaptInterruptible body))))
      (^ForkJoinTask submit [this ^Runnable body result] (.submit this (ForkJoinTask/adaptInterruptible body result)))
      (^ForkJoinTask externalSubmit [this ^ForkJoinTask task] (.submit this task))
      (^ForkJoinTask lazySubmit [this ^ForkJoinTask task] (.submit this task))
      (invoke [this ^ForkJoinTask task] (.join (.submit this task)))
      (^void execute [this ^ForkJoinTask task] (.submit this task))
      (^void execute [this ^Runnable body]
        (Objects/requireNonNull body)
        (.submit this ^Callable #(try (.run body)
                                      (catch Throwable failure
                                        (let [thread (Thread/currentThread)]
                                          (.uncaughtException (.getUncaughtExceptionHandler thread) thread failure))))))
      ;; Delayed tasks run on threads of their own.
      (^:private ^ScheduledExecutorService scheduler [_]
        (with-lock lock
          (when closed (throw (RejectedExecutionException.)))
          (or timer (set! timer (daemon-scheduler parallelism (str prefix "delayed"))))))

      ;; The end. The common pool has none.
      (shutdown [_]
        (when-not common
          (with-lock lock (set! closed true) (.signalAll arrival) (.signalAll quiet))
          (some-> timer (.shutdown))))
      (shutdownNow [this]
        (when-not common
          (set! stopped true)
          (.shutdown this)
          (some->> timer (.shutdownNow) (run! future-cancel))
          (doseq [deque (.deques this)] (run! future-cancel (locking deque (vec deque))))
          (run! #(.interrupt ^Thread %) workers))
        [])
      (close [this] (when-not common (super/.close this)))
      (isShutdown [_] closed)
      (^:private ^boolean hasEnded [this] (with-lock lock (and closed (zero? threads) (not (.hasTasks this)))))
      (isTerminated [this] (and (.hasEnded this) (or (nil? timer) (.isTerminated timer))))
      (^boolean isTerminating [this] (and closed (not (.isTerminated this))))
      (awaitTermination [this amount unit]
        (let [deadline (deadline-after (patience amount unit))]
          (if common
            (do (.awaitQuiescence this amount unit) false)
            (and (with-lock lock (await-until quiet (time-left deadline) (.hasEnded this)))
                 (or (nil? timer) (.awaitTermination timer (time-left deadline) TimeUnit/NANOSECONDS))))))
      (^boolean isQuiescent [this] (with-lock lock (and (== idle size) (not (.hasTasks this)))))
      (^boolean awaitQuiescence [this ^long amount ^TimeUnit unit]
        (let [deadline (deadline-after (patience amount unit))]
          (uninterruptibly #(with-lock lock (await-until quiet (time-left deadline) (.isQuiescent this))))))

      (^int getParallelism [_] parallelism)
      (^int setParallelism [this ^int wanted]
        (check-parallelism wanted)
        (let [old parallelism]
          (set! parallelism wanted)
          (when (.hasTasks this) (.summon this))
          old))
      (^ForkJoinPool$ForkJoinWorkerThreadFactory getFactory [_] factory)
      (^Thread$UncaughtExceptionHandler getUncaughtExceptionHandler [_] handler)
      (^boolean getAsyncMode [_] oldest-first)
      (^int getPoolSize [_] size)
      (^int getActiveThreadCount [_] (with-lock lock (- size idle)))
      (^int getRunningThreadCount [_] (with-lock lock (- size idle blocked)))
      (^long getStealCount [_] (.get steals))
      (^long getQueuedTaskCount [_] (reduce + (map #(.getQueuedTaskCount ^ForkJoinWorkerThread %) workers)))
      (^int getQueuedSubmissionCount [_] (locking submissions (.size submissions)))
      (^boolean hasQueuedSubmissions [this] (pos? (.getQueuedSubmissionCount this))))
    (.scheduler this) (do)
    [(^ScheduledFuture schedule ^Callable body ^long delay ^TimeUnit unit)
     (^ScheduledFuture schedule ^Runnable body ^long delay ^TimeUnit unit)
     (scheduleAtFixedRate body delay period unit) (scheduleWithFixedDelay body delay pause unit)]))
