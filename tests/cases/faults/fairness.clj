;; Threads get a fair lock, permit or queue in the order in which they asked.
(ns faults.fairness
  (:import (java.util.concurrent ArrayBlockingQueue Semaphore TimeUnit)
           (java.util.concurrent.locks Lock ReentrantLock ReentrantReadWriteLock)))

(defmacro outcome [form] `(try ~form (catch Exception e# (symbol (.getSimpleName (class e#))))))
(defmacro holding [lock & body] `(let [^Lock lock# ~lock] (.lock lock#) (try ~@body (finally (.unlock lock#)))))

(defn line-up
  "Starts each job once `length` shows that those before it are waiting."
  [length jobs]
  (mapv (fn [job]
          (let [before (length) started (future (job))]
            (while (= before (length)) (Thread/sleep 1))
            started))
        jobs))

(defn locks []
  (let [lock (ReentrantLock. true) log (atom [])]
    (.lock lock)
    (let [jobs (line-up #(.getQueueLength lock) (for [i (range 5)] #(holding lock (swap! log conj i))))]
      (holding lock (swap! log conj :again))
      (.unlock lock)
      (holding lock (swap! log conj :main))
      (run! deref jobs)
      (prn @log (.isFair lock) (.isFair (ReentrantLock.)) (.hasQueuedThreads lock))))
  (let [lock (ReentrantLock. true) changed (.newCondition lock) log (atom []) waiting (atom 0)
        jobs (line-up #(holding lock @waiting)
                      (for [i (range 3)] #(holding lock (swap! waiting inc) (.await changed) (swap! log conj i))))]
    (holding lock (.signalAll changed))
    (holding lock (swap! log conj :main (.await changed 1 TimeUnit/MILLISECONDS)))
    (run! deref jobs)
    (prn @log))
  (doseq [fair [true false]]
    (let [pair (ReentrantReadWriteLock. (boolean fair)) log (atom [])]
      (.lock (.readLock pair))
      (let [jobs (line-up #(.getQueueLength pair)
                          [#(holding (.writeLock pair) (swap! log conj :writer)) #(holding (.readLock pair) (swap! log conj :reader))])]
        (holding (.readLock pair) (swap! log conj (.getReadLockCount pair) @(future (outcome (.unlock (.readLock pair))))))
        (.unlock (.readLock pair))
        (run! deref jobs)
        (prn @log (.isFair pair))))))

(defn semaphores []
  (let [permits (Semaphore. 1 true) log (atom [])
        jobs (line-up #(.getQueueLength permits)
                      (for [n [3 1 2]] #(do (.acquire permits (int n)) (swap! log conj n) (.release permits (int n)))))]
    (prn (.tryAcquire permits 0 TimeUnit/SECONDS) (.tryAcquire permits) (.release permits 3) (run! deref jobs) (first @log)))
  (let [permits (Semaphore. 1 true)
        [greedy modest] (line-up #(.getQueueLength permits) [#(.acquire permits 2) #(do (.acquire permits) :served)])]
    (prn (future-cancel greedy) @modest (.availablePermits permits))))

(defn queues []
  (let [queue (doto (ArrayBlockingQueue. 1 true) (.put :old))
        about-to-put (promise)
        putter (future (deliver about-to-put true) (.put queue :waited))]
    @about-to-put
    (Thread/sleep 500)
    (prn (.take queue) (.offer queue :barged) (.take queue) @putter)))

(defn -main []
  (locks)
  (semaphores)
  (queues)
  (shutdown-agents))
