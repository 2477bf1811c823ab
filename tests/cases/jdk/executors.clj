(ns jdk.executors
  "Threads, pools and futures."
  (:import (java.lang Thread$Builder)
           (java.time Duration)
           (java.time.temporal ChronoUnit)
           (java.util.concurrent AbstractExecutorService ArrayBlockingQueue CompletableFuture CompletionStage
                                 CountDownLatch ExecutorCompletionService Executors ExecutorService Flow$Subscriber
                                 Flow$Subscription ForkJoinPool ForkJoinPool$ForkJoinWorkerThreadFactory ForkJoinTask
                                 Future RecursiveAction RecursiveTask ScheduledThreadPoolExecutor SubmissionPublisher
                                 SynchronousQueue ThreadPoolExecutor ThreadPoolExecutor$AbortPolicy
                                 ThreadPoolExecutor$CallerRunsPolicy ThreadPoolExecutor$DiscardOldestPolicy
                                 ThreadPoolExecutor$DiscardPolicy TimeUnit)
           (java.util.concurrent.locks LockSupport)))

(defmacro show
  "Prints the value of each form, or the classes of what it throws and its cause."
  [label & forms]
  `(println (str ~label ":")
            ~@(for [form forms]
                `(try (pr-str ~form)
                      (catch Exception e# (mapv #(symbol (.getSimpleName (class %))) (remove nil? [e# (ex-cause e#)])))))))

(def ms TimeUnit/MILLISECONDS)
(defn eventually [holds?] (while (not (holds?)) (Thread/sleep 1)) true)
(defn fail [& _] (throw (IllegalStateException.)))
(defn ended? [^ExecutorService pool] (.awaitTermination pool 60 TimeUnit/SECONDS))

(defn threads []
  (let [lock (Object.)
        thread (.unstarted (.name (Thread/ofPlatform) "p") #(do (LockSupport/park :why) (locking lock) (Thread/sleep 60000)))
        reaches? (fn [state] (eventually #(= state (str (.getState thread)))))
        failure (promise)]
    (.setUncaughtExceptionHandler thread (fn [_ e] (deliver failure (class e))))
    (show "states" (reaches? "NEW") (.join thread (Duration/ofMillis 1)) (.start thread) (reaches? "WAITING")
          (LockSupport/getBlocker thread) (locking lock (LockSupport/unpark thread) (reaches? "BLOCKED"))
          (reaches? "TIMED_WAITING") (contains? (Thread/getAllStackTraces) thread) (.join thread (Duration/ofMillis 1))
          (.interrupt thread) @failure (.join thread (Duration/ofDays 1)) (reaches? "TERMINATED") (.getThreadGroup thread)))
  (let [caught (promise)
        group (proxy [ThreadGroup] ["g"] (uncaughtException [thread _] (deliver caught (.getName ^Thread thread))))
        gate (promise)
        thread (doto (Thread. group ^Runnable #(do @gate (fail)) "member") .start)]
    (show "groups" (str (.getParent group)) (.activeCount group) (.getName (.getThreadGroup thread))
          (.parentOf (.getThreadGroup (Thread/currentThread)) group) (do (deliver gate 1) @caught)))
  (let [factory (.factory (.name (Thread/ofVirtual) "v" 7))
        local (doto (InheritableThreadLocal.) (.set :inherited))
        seen (fn [^Thread$Builder builder] (let [p (promise)] (.start builder #(deliver p (.get local))) @p))
        total (atom 0)]
    (show "builders" (mapv #(.getName (.newThread factory %)) [+ +]) (.isDaemon (.newThread factory +))
          (.setDaemon (.newThread factory +) false) (.getName (Thread/startVirtualThread +))
          (.isDaemon (.unstarted (.daemon (Thread/ofPlatform)) +)) (.priority (Thread/ofPlatform) 11)
          (seen (Thread/ofVirtual)) (seen (.inheritInheritableThreadLocals (Thread/ofPlatform) false)))
    (show "virtual"
          (with-open [pool (Executors/newVirtualThreadPerTaskExecutor)]
            (dotimes [_ 50] (.execute pool #(swap! total inc)))
            (count (set (for [_ (range 3)] @(.submit pool ^Callable #(let [t (Thread/currentThread)] (when (.isVirtual t) t)))))))
          @total
          (with-open [pool (Executors/newThreadPerTaskExecutor factory)]
            @(.submit pool ^Callable #(.getName (Thread/currentThread)))))))

(defn overloaded [policy]
  (let [gate (promise), ran (atom [])
        pool (ThreadPoolExecutor. 1 1 0 ms (ArrayBlockingQueue. 1))]
    (.setRejectedExecutionHandler pool policy)
    (try (.execute pool #(deref gate))
         (doseq [n [1 2]] (.execute pool #(swap! ran conj n)))
         (finally (deliver gate 1) (.close pool)))
    [@ran (.getCompletedTaskCount pool) (.getLargestPoolSize pool)]))

(defn pools []
  (show "policies" (overloaded (ThreadPoolExecutor$AbortPolicy.)) (overloaded (ThreadPoolExecutor$CallerRunsPolicy.))
        (overloaded (ThreadPoolExecutor$DiscardPolicy.)) (overloaded (ThreadPoolExecutor$DiscardOldestPolicy.)))
  (let [^ThreadPoolExecutor pool (Executors/newFixedThreadPool 1), gate (promise)
        tasks (mapv (fn [_] (.submit pool ^Callable #(deref gate))) (range 4))]
    (show "fixed" (eventually #(= 1 (.getActiveCount pool))) (.size (.getQueue pool)) (.getTaskCount pool)
          (.remove pool (tasks 3)) (future-cancel (tasks 2)) (.purge pool) (count (.getQueue pool))
          (.setCorePoolSize pool 2) (.setMaximumPoolSize pool 2) (.setCorePoolSize pool 2)
          (eventually #(= 2 (.getActiveCount pool))) (.allowCoreThreadTimeOut pool true) (.shutdown pool)
          (.isTerminating pool) (some? (deliver gate 1)) (ended? pool) (.getCompletedTaskCount pool)))
  (with-open [pool (ThreadPoolExecutor. 2 8 5 ms (SynchronousQueue.))]
    (show "elastic" (.prestartAllCoreThreads pool) (.getKeepAliveTime pool TimeUnit/MICROSECONDS)
          (.allowCoreThreadTimeOut pool true) (eventually #(zero? (.getPoolSize pool))) @(.submit pool + :given)))
  (with-open [pool (Executors/newCachedThreadPool)]
    (let [service (ExecutorCompletionService. pool), slow #(Thread/sleep 60000)]
      (show "several" (.invokeAny pool [fail slow (constantly 1)]) (.invokeAny pool [fail]) (.invokeAny pool [])
            (.invokeAny pool [slow] 5 ms) (mapv #(str (.state ^Future %)) (.invokeAll pool [slow] 5 ms))
            (do (.submit service (constantly 2)) (.resultNow (.take service))) (.poll service 1 ms)
            (do (.submit service fail) (class (.exceptionNow (.take service)))))))
  (let [direct (proxy [AbstractExecutorService] [] (execute [task] (.run ^Runnable task)))]
    (show "own" @(.submit direct ^Callable +) (mapv deref (.invokeAll direct [* +])) (.call (Executors/callable ^Runnable + 1))))
  (show "units" (.convert ms (Duration/ofNanos -1500000)) (TimeUnit/of ChronoUnit/WEEKS) (str (.toChronoUnit ^TimeUnit ms))))

(defn schedules []
  (let [pool (ScheduledThreadPoolExecutor. 1), ran (atom []), ticks (atom 0), gate (promise)
        later (fn [label delay] (.schedule pool ^Callable #(swap! ran conj label) (long delay) ^TimeUnit ms))
        _ (.execute pool #(deref gate))
        distant (later :never 600000)]
    (later :first 0)
    (later :second 30)
    (deliver gate 1)
    (show "delays" (eventually #(= 2 (count @ran))) @ran (pos? (.getDelay distant ms)) (future-cancel distant)
          (count (.getQueue pool)) (.scheduleAtFixedRate pool + 0 0 ms)
          @(.scheduleWithFixedDelay pool #(when (= 3 (swap! ticks inc)) (fail)) 0 1 ms) @ticks)
    (let [periodic (.scheduleAtFixedRate pool + 0 1 ms)]
      (later :after-shutdown 30)
      (show "shutdown" (.shutdown pool) (later :refused 0) (ended? pool) (future-cancelled? periodic) @ran)))
  (let [pool (doto (ScheduledThreadPoolExecutor. 0) (.setRemoveOnCancelPolicy true))
        distant #(.schedule pool ^Runnable + 1 TimeUnit/DAYS)]
    (show "no core" @(.schedule pool ^Callable + 25 ^TimeUnit ms) (future-cancel (distant)) (some? (distant))
          (count (.shutdownNow pool)) (ended? pool))))

(defn fibonacci ^RecursiveTask [n]
  (proxy [RecursiveTask] []
    (compute [] (if (< n 2) n (let [left (.fork (fibonacci (- n 1)))] (+ (.invoke (fibonacci (- n 2))) (.join left)))))))

(defn fork-join []
  (let [factory (reify ForkJoinPool$ForkJoinWorkerThreadFactory
                  (newThread [_ pool]
                    (doto (.newThread ForkJoinPool/defaultForkJoinWorkerThreadFactory pool) (.setName "own"))))
        pool (ForkJoinPool. 3 factory nil true)
        meeting (CountDownLatch. 3)
        meet #(proxy [RecursiveAction] [] (compute [] (.countDown meeting) (.await meeting)))]
    (show "fork-join" (.invoke pool (fibonacci 13)) (.invoke (fibonacci 8)) (.getParallelism pool)
          @(.submit pool ^Callable #(vector (.getName (Thread/currentThread)) (ForkJoinTask/inForkJoinPool)))
          @(.submit pool ^Callable #(count (ForkJoinTask/invokeAll ^java.util.Collection [(meet) (meet) (meet)])))
          (.invoke (ForkJoinTask/adapt ^Callable #(throw (Exception.)))) (.join (doto (fibonacci 1) (.cancel true)))
          (mapv deref (.invokeAll pool [+ *])) @(.schedule pool ^Callable + 1 ^TimeUnit ms) (.shutdown pool)
          (ended? pool) (.submit pool ^Callable +) (.isShutdown (doto (ForkJoinPool/commonPool) .shutdown)))))

(defn completables []
  (let [done #(CompletableFuture/completedFuture %), never #(CompletableFuture.)
        failed #(CompletableFuture/failedFuture (ArithmeticException.))]
    (show "pairs" @(.applyToEither (never) (done 1) inc) @(.thenCombineAsync (done 1) (done 2) +)
          @(.thenAcceptBoth (done 1) (done 2) +) @(.runAfterBoth (done 1) (failed) +) @(.acceptEitherAsync (done 1) (never) +)
          (.isDone (.runAfterBothAsync (done 1) (never) +)) @(.exceptionallyCompose (failed) (fn [_] (done 3)))
          @(.completeAsync (never) +) (.getNumberOfDependents (doto (never) (.thenApply inc))) (.thenApply (never) nil))
    (show "time" @(.orTimeout (never) 1 ms) @(.completeOnTimeout (never) :late 1 ms) @(.orTimeout (done 1) 1 ms)
          @(CompletableFuture/supplyAsync + (CompletableFuture/delayedExecutor 1 ms)))
    (show "overwritten" @(doto (failed) (.obtrudeValue 1)) @(doto (done 1) (.obtrudeException (Exception.))))
    (show "stages" (.join (CompletableFuture/completedStage 1)) (.resultNow (never)) (str (.state (failed)))
          @(.toCompletableFuture (.thenApply (CompletableFuture/completedStage 1) inc))
          @(.thenCompose (done 1) (fn [_] (.minimalCompletionStage (failed)))) (re-find #"\[.*" (str (failed))))))

(defn publishers []
  (let [seen (atom []), end (promise), subscription (promise)
        publisher (SubmissionPublisher. (ForkJoinPool/commonPool) 3)
        total (atom 0)
        consumed (.consume publisher #(swap! total + %))]
    (.subscribe publisher (reify Flow$Subscriber
                            (onSubscribe [_ given] (deliver subscription given) (.request given 1))
                            (onNext [_ item] (swap! seen conj item) (.request ^Flow$Subscription @subscription 1))
                            (onError [_ failure] (deliver end failure))
                            (onComplete [_] (deliver end :complete))))
    (dotimes [n 10] (.submit publisher n))
    (show "publisher" (.getNumberOfSubscribers publisher) (.getMaxBufferCapacity publisher) (.close publisher) @end @seen
          @consumed @total (.submit publisher 1))))

(defn -main []
  (threads)
  (pools)
  (schedules)
  (fork-join)
  (completables)
  (publishers)
  (shutdown-agents))
