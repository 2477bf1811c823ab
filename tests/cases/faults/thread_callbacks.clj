;; The program's callbacks run with the JVM's bindings and under no lock of the runtime, and every wait heeds an interrupt.
(ns faults.thread-callbacks
  (:import (java.util.concurrent CompletableFuture CountDownLatch ExecutorService Executors FutureTask LinkedBlockingQueue
                                 Semaphore ThreadFactory TimeUnit)
           (java.util.concurrent.locks ReentrantLock)
           (java.util.function Supplier)))

(def ^:dynamic *tag* :root)

(defmacro outcome [form] `(try ~form (catch Exception e# (symbol (.getSimpleName (class e#))))))
(defmacro elsewhere [& body] `(deref (future ~@body) 20000 :stuck))
(defn daemon? [] (.isDaemon (Thread/currentThread)))

(defn bindings []
  (let [seen (atom [])
        note (fn [what] (swap! seen conj [what *tag* (some? *agent*)]))
        done (promise)
        a (agent 0 :validator (fn [n] (when (pos? n) (note :validator)) true))]
    (add-watch a :w (fn [& _] (note :watch) (deliver done true)))
    (binding [*tag* :sender] (send a inc))
    @done
    (prn @seen))
  (let [a (agent 1)]
    (send a / 0)
    (while (not (agent-error a)) (Thread/sleep 1))
    (println (re-find #"\{.*\}" (pr-str a))))
  (binding [*tag* :caller]
    (prn @(doto (FutureTask. (fn [] *tag*)) .run) @(CompletableFuture/supplyAsync (fn [] [*tag* (daemon?)]))
         (.get (ThreadLocal/withInitial (reify Supplier (get [_] *tag*))))))
  (prn :daemons @(future [(daemon?) (.isDaemon (Thread.))])))

(defn transactions []
  (let [other (ref 0)
        bump #(elsewhere (dosync (alter other inc)))
        checked (ref 0 :validator (fn [n] (or (zero? n) (number? (bump)))))
        r (ref 0)]
    (dosync (alter checked inc) (commute r (fn [_] (bump))))
    (prn :unrelated @checked @r @other))
  (doseq [[label claim] [[:ensure ensure] [:alter #(alter % conj :first)]]]
    (let [r (ref []) tries (atom 0) started (promise) writer (promise)]
      (dosync (swap! tries inc)
              (claim r)
              (when-not (realized? writer) (deliver writer (future (deliver started true) (dosync (alter r conj :second)))))
              @started
              (Thread/sleep 50))
      @@writer
      (prn label @tries @r)))
  (let [refs (vec (repeatedly 12 #(ref 0)))]
    (run! deref (mapv (fn [change] (future (dotimes [_ 100] (dosync (run! #(change % inc) (shuffle refs))))))
                      [alter commute alter commute]))
    (prn :many (set (map deref refs)))))

(defn pools []
  (let [pool (promise)
        log (LinkedBlockingQueue.)
        made (atom 0)]
    (deliver pool (Executors/newSingleThreadExecutor
                   (reify ThreadFactory
                     (newThread [_ work]
                       (.put log (elsewhere (.isShutdown ^ExecutorService @pool)))
                       (Thread. #(try (.run work) (catch ArithmeticException _ (.put log :wrapper))) (str "t" (swap! made inc)))))))
    (.execute ^ExecutorService @pool #(/ 1 0))
    (prn (vec (repeatedly 3 #(.take log))) @(.submit ^ExecutorService @pool ^Callable #(.getName (Thread/currentThread))))
    (.shutdown ^ExecutorService @pool))
  (let [pool (Executors/newFixedThreadPool 1)
        task (.submit pool ^Callable #(outcome (Thread/sleep 600000)))]
    (.interrupt (Thread/currentThread))
    (.close pool)
    (prn :close (Thread/interrupted) @task))
  (let [pool (Executors/newFixedThreadPool 1)
        main (Thread/currentThread)]
    (prn :invoke-all (outcome (.invokeAll pool [#(do (.interrupt main) (Thread/sleep 600000))]))
         (do (.shutdown pool) (.awaitTermination pool 20 TimeUnit/SECONDS)))))

(defn interrupts []
  (let [queue (doto (LinkedBlockingQueue.) (.add 1) (.add 2) (.add 3))
        finished (doto (future 1) deref)]
    (doseq [[label wait] [[:take #(.take queue)] [:put #(.put queue 1)] [:poll #(.poll queue)]
                          [:timed-poll #(.poll queue 0 TimeUnit/SECONDS)] [:offer #(.offer queue 1 1 TimeUnit/SECONDS)]
                          [:acquire #(.acquire (Semaphore. 1))] [:try-acquire #(.tryAcquire (Semaphore. 1))]
                          [:insist #(.acquireUninterruptibly (Semaphore. 1))] [:latch #(.await (CountDownLatch. 0))]
                          [:lock #(.lock (ReentrantLock.))] [:interruptibly #(.lockInterruptibly (ReentrantLock.))]
                          [:try-lock #(.tryLock (ReentrantLock.) 1 TimeUnit/SECONDS)]
                          [:promise #(deref (deliver (promise) 1))] [:future #(deref finished)] [:no-sleep #(.sleep TimeUnit/SECONDS 0)]]]
      (.interrupt (Thread/currentThread))
      (let [result [(outcome (wait)) (Thread/interrupted)]]
        (prn label result)))))

(defn -main []
  (bindings)
  (transactions)
  (pools)
  (interrupts)
  (let [main (Thread/currentThread)]
    @(future (.start (Thread. #(do (.join main) (Thread/sleep 50) (println "a future's thread outlives main"))))))
  (shutdown-agents)
  (prn :after-shutdown @(CompletableFuture/supplyAsync (fn [] 1)))
  (CompletableFuture/runAsync #(Thread/sleep 600000)))
