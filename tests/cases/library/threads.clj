(ns library.threads
  "Threads, pools, synchronizers, and the corners of agents and transactions."
  (:import (java.util.concurrent ArrayBlockingQueue CountDownLatch ExecutorService Executors Future Semaphore TimeUnit)
           (java.util.concurrent.atomic AtomicBoolean AtomicInteger AtomicLong AtomicReference)
           (java.util.concurrent.locks ReentrantLock)))

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))
(defn in-parallel [n f] (mapv deref (mapv #(future (f %)) (range n))))

(defn threads []
  (let [result (promise)
        t (Thread. ^Runnable #(deliver result [(.getName (Thread/currentThread)) (thrown @(promise))]) "worker")]
    (show "life" (.isAlive t) (do (.start t) (.isAlive t)) (thrown (.start t)) (do (.interrupt t) (.join t) @result) (.isAlive t)))
  (.interrupt (Thread/currentThread))
  (show "interrupt flag" (.isInterrupted (Thread/currentThread)) (thrown (Thread/sleep 1)) (Thread/interrupted))
  (let [^ThreadLocal local (proxy [ThreadLocal] [] (initialValue [] :fresh))]
    (.set local :main)
    (show "thread local" (.get local) @(future (.get local)) (do (.remove local) (.get local))))
  (let [lock (Object.) ready (volatile! false)]
    (locking lock
      (future (locking lock (vreset! ready true) (.notifyAll lock)))
      (while (not @ready) (.wait lock)))
    (show "wait and notify" @ready (thrown (.notify lock)) (Thread/holdsLock lock) (thrown (locking nil 1)))))

(defn synchronizers []
  (let [n (AtomicLong.) small (AtomicInteger. Integer/MAX_VALUE) flag (AtomicBoolean.) cell (AtomicReference. :a)]
    (in-parallel 4 (fn [_] (dotimes [_ 1000] (.incrementAndGet n))))
    (show "atomics" (.get n) (.incrementAndGet small) (.compareAndSet flag false true) (str flag) (.getAndSet cell :b) (.updateAndGet cell name)))
  (let [queue (ArrayBlockingQueue. 2)]
    (future (dotimes [i 6] (.put queue i)))
    (show "queue" (vec (repeatedly 6 #(.take queue))) (.poll queue 1 TimeUnit/MILLISECONDS) (mapv #(.offer queue %) [1 2 3])))
  (let [lock (ReentrantLock.) permits (Semaphore. 1) latch (CountDownLatch. 1)]
    (.lock lock)
    (show "locks" (.tryLock lock) @(future [(.tryLock lock) (thrown (.unlock lock))]) (.tryAcquire permits) (.tryAcquire permits)
          (.await latch 1 TimeUnit/MILLISECONDS) (.toMillis TimeUnit/MINUTES 2)))
  (let [^ExecutorService pool (Executors/newFixedThreadPool 2)]
    (show "pool" (mapv #(.get ^Future %) (.invokeAll pool (mapv constantly (range 4)))) @(.submit pool ^Callable (fn [] :done)))
    (.shutdown pool)
    (show "pool shut down" (.awaitTermination pool 10 TimeUnit/SECONDS) (thrown (.execute pool (fn []))))))

(defn agents []
  (let [a (agent 0) log (agent [])]
    (send a (fn [n] (send log conj (identical? *agent* a)) (inc n)))
    (await a)
    (show "nested send" (await-for 10000 log) @a @log (error-mode a)))
  (let [a (agent 0 :error-mode :continue) log (agent [])]
    (send a (fn [_] (send log conj :lost) (throw (Exception.))))
    (await (send a inc))
    (await log)
    (show "failed action sends nothing" @a @log (agent-error a) (thrown (restart-agent a 0))))
  (show "seque" (seque 2 [1 nil 3 4 5]) (take 3 (seque (range))) (seque []))
  (let [tapped (promise)]
    (add-tap tapped)
    (show "tap" (tap> :value) @tapped (remove-tap tapped))))

(defn transactions []
  (let [r (ref 0) tries (atom 0)]
    (dosync (let [seen @r]
              (when (= 1 (swap! tries inc)) @(future (dosync (alter r + 10))))
              (ref-set r (inc seen))))
    (show "conflict retries" @r @tries))
  (let [a (ref 50) b (ref 50)
        writer (future (dotimes [_ 2000] (dosync (alter a inc) (alter b dec))))]
    (show "reads are consistent" (set (repeatedly 2000 #(dosync (+ @a @b)))) (do @writer [@a @b])))
  (let [r (ref 0 :min-history 2) seen (atom [])]
    (add-watch r :w (fn [_ _ old new] (swap! seen conj [old new])))
    (dotimes [_ 3] (dosync (commute r inc) (commute r + 2)))
    (show "commute" @seen (ref-history-count r) (ref-max-history r) (thrown (dosync (commute r inc) (alter r inc)))
          (dosync (alter r inc) (commute r inc)) @r ((ref inc) 1))))

(defn -main [& _]
  (threads)
  (synchronizers)
  (agents)
  (transactions)
  (shutdown-agents)
  (show "after shutdown" (thrown (future 1)))
  (.addShutdownHook (Runtime/getRuntime) (Thread. ^Runnable #(println "hook")))
  (.start (Thread. ^Runnable #(do (Thread/sleep 50) (println "after -main")))))
