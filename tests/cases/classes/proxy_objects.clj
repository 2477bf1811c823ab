(ns classes.proxy-objects
  "Proxies of exceptions, threads, pools, synchronizers and a few values."
  (:require [clojure.java.io :as io]
            [clojure.string :as string])
  (:import (clojure.lang ExceptionInfo IExceptionInfo)
           (java.io File IOException PrintWriter StringWriter)
           (java.lang.ref ReferenceQueue SoftReference WeakReference)
           (java.security SecureRandom)
           (java.util ArrayList Collections Date Random)
           (java.util.concurrent ArrayBlockingQueue CompletableFuture CountDownLatch Executors Future
                                 FutureTask LinkedBlockingQueue RejectedExecutionHandler Semaphore
                                 ThreadFactory ThreadPoolExecutor TimeUnit)
           (java.util.concurrent.atomic AtomicBoolean AtomicInteger AtomicLongArray AtomicReference)
           (java.util.concurrent.locks Lock ReentrantLock ReentrantReadWriteLock)))

(defmacro thrown [form]
  `(try ~form :nothing (catch Throwable e# (class e#))))

(defn after-name [text]
  (second (string/split text #": " 2)))

(defn throwables []
  (let [cause (IOException. "inner")
        ^Throwable e (proxy [IllegalStateException IExceptionInfo] ["stored"]
                       (getMessage [] (let [^Throwable this this] (str (proxy-super getMessage) "!")))
                       (getCause [] cause)
                       (getData [] {:k 1}))]
    (prn (ex-message e) (.getLocalizedMessage e) (after-name (str e)) (ex-data e) (ex-message (ex-cause e))
         (try (throw e) (catch RuntimeException caught (identical? e caught)))
         (map (juxt :message :data) (:via (Throwable->map e)))
         (re-seq #":message \".*?\"|:data \{.*?\}" (pr-str e))
         (after-name (ex-message (RuntimeException. e)))))
  (let [^Throwable e (proxy [Exception] [] (toString [] "described") (fillInStackTrace [] nil))
        text (StringWriter.)]
    (.printStackTrace (Error. "outer" e) (PrintWriter. text))
    (prn (.fillInStackTrace e) (re-find #"Caused by: .*" (str text))
         (try @(future (throw e)) (catch Exception failure (ex-message failure)))))
  (let [e (proxy [ExceptionInfo] ["info" {:a 1}] (getMessage [] "other"))]
    (prn (str e) (ex-data e) (thrown (ex-data (proxy [Exception IExceptionInfo] [])))))
  (let [^Throwable quiet (proxy [RuntimeException] ["quiet" nil false false])]
    (doto quiet (.addSuppressed (Exception.)) .fillInStackTrace)
    (prn (count (.getStackTrace quiet)) (count (.getSuppressed quiet)))))

(defn threads []
  (let [log (atom [])
        ^Thread thread (proxy [Thread] [#(swap! log conj :body) "named"]
                         (run []
                           (swap! log conj (identical? this (Thread/currentThread)))
                           (let [^Thread this this] (proxy-super run))))
        ^Thread plain (proxy [Thread] [#(swap! log conj :plain)])]
    (doto thread .start .join)
    (doto plain .run .start .join)
    (prn @log (.getName thread)))
  (let [made (atom 0)
        ^ThreadLocal local (proxy [ThreadLocal] []
                             (initialValue [] [(swap! made inc) (let [^ThreadLocal this this] (proxy-super initialValue))]))]
    (prn (.get local) (.get local) @(future (.get local)) (do (.remove local) (.get local)))))

(defn finish [^ThreadPoolExecutor pool]
  (.shutdown pool)
  (.awaitTermination pool 60 TimeUnit/SECONDS))

(defn quiet-threads []
  (reify ThreadFactory
    (newThread [_ body]
      (doto (Thread. body)
        (.setUncaughtExceptionHandler (reify Thread$UncaughtExceptionHandler (uncaughtException [_ _ _])))))))

(defn pools []
  (let [log (atom [])
        ^ThreadPoolExecutor pool (proxy [ThreadPoolExecutor] [1 1 0 TimeUnit/SECONDS (LinkedBlockingQueue.) (quiet-threads)]
                                   (beforeExecute [thread _] (swap! log conj (identical? thread (Thread/currentThread))))
                                   (afterExecute [task failure] (swap! log conj [(instance? Future task) (ex-message failure)]))
                                   (terminated [] (swap! log conj :terminated)))]
    (prn @(.submit pool ^Callable (fn [] 1)))
    (.execute pool #(throw (Exception. "failed")))
    (.execute pool #(swap! log conj :last))
    (prn (finish pool) @log (.getPoolSize pool) (thrown (.execute pool #()))))
  (let [gate (CountDownLatch. 1)
        rejected (atom 0)
        refusing (proxy [LinkedBlockingQueue] [] (offer [_] false))
        pool (ThreadPoolExecutor. 0 2 1 TimeUnit/MILLISECONDS refusing
                                  (reify RejectedExecutionHandler (rejectedExecution [_ _ _] (swap! rejected inc))))]
    (dotimes [_ 3] (.execute pool #(.await gate)))
    (prn (.getPoolSize pool) @rejected (identical? refusing (.getQueue pool)))
    (.countDown gate)
    (prn (finish pool)))
  (let [started (CountDownLatch. 1)
        pool (ThreadPoolExecutor. 1 1 0 TimeUnit/SECONDS (ArrayBlockingQueue. 2))
        sleeping (.submit pool ^Runnable (fn [] (.countDown started) (Thread/sleep 60000)))]
    (.await started)
    (prn (vec (repeatedly 3 #(thrown (.execute pool (fn []))))) (.getActiveCount pool) (count (.shutdownNow pool))
         (thrown @sleeping) (finish pool)))
  (let [calls (atom 0)
        ^ThreadPoolExecutor pool (proxy [ThreadPoolExecutor] [2 4 1 TimeUnit/MILLISECONDS (LinkedBlockingQueue.)]
                                   (execute [task]
                                     (swap! calls inc)
                                     (let [^ThreadPoolExecutor this this] (proxy-super execute task))))]
    (with-open [^java.lang.AutoCloseable _ pool]
      (prn (reduce + (map deref (.invokeAll pool (mapv constantly (range 500))))) @calls))
    (prn (.isTerminated pool) (thrown (ThreadPoolExecutor. 2 1 0 TimeUnit/SECONDS (LinkedBlockingQueue.)))))
  (with-open [^java.lang.AutoCloseable _ (Executors/newFixedThreadPool 1)]))

(defn futures []
  (let [log (atom [])
        task (fn ^FutureTask [f]
               (proxy [FutureTask] [f]
                 (set [value] (let [^FutureTask this this] (proxy-super set [value])))
                 (done [] (swap! log conj (if (future-cancelled? this) :cancelled (try @this (catch Exception _ :failed)))))))]
    (.run ^Runnable (task (fn [] 1)))
    (doto (Thread. ^Runnable (task #(throw (Exception.)))) .start .join)
    (future-cancel (task #()))
    (prn @log @(doto (FutureTask. #() :given) .run)))
  (let [fixed (proxy [FutureTask] [#()] (get ([] :now) ([amount unit] [amount (str unit)])))]
    (prn @fixed (deref fixed 5 :late) (future-done? fixed)))
  (let [cancelled (atom false)
        ^CompletableFuture source (proxy [CompletableFuture] []
                                    (cancel [_] (reset! cancelled true))
                                    (newIncompleteFuture [] (proxy [CompletableFuture] [] (toString [] "dependent"))))
        next (.thenApply source inc)]
    (prn (future-cancel source) @cancelled (.complete source 1) @source @next (str next))))

(defn synchronizers []
  (let [log (atom [])
        ^ReentrantLock lock (proxy [ReentrantLock] [true]
                              (lock [] (swap! log conj :lock) (let [^ReentrantLock this this] (proxy-super lock))))
        ^Semaphore permits (proxy [Semaphore] [2] (availablePermits [] (let [^Semaphore this this] (- (proxy-super availablePermits)))))
        ^CountDownLatch latch (proxy [CountDownLatch clojure.lang.IDeref] [1] (deref [] (.getCount ^CountDownLatch this)))
        ^ReentrantReadWriteLock pair (proxy [ReentrantReadWriteLock] [])]
    (.lock ^Lock lock)
    (.acquire permits)
    (.lock (.readLock pair))
    (prn @log (.isFair lock) (.getHoldCount lock) (.availablePermits permits) @latch (do (.countDown latch) @latch)
         (.getReadLockCount pair)))
  (let [^AtomicInteger small (proxy [AtomicInteger clojure.lang.IDeref] [Integer/MAX_VALUE] (deref [] (.get ^AtomicInteger this)))
        ^AtomicReference cell (proxy [AtomicReference] [:a] (toString [] "cell"))
        ^AtomicLongArray row (proxy [AtomicLongArray] [2])]
    (prn (.incrementAndGet small) @small (.getAndSet cell :b) (str cell) (.addAndGet row 1 5) (str row)
         (str (proxy [AtomicBoolean] [true]))))
  (let [queue (proxy [ReferenceQueue] [])
        ^WeakReference weak (proxy [WeakReference] [:referent queue] (hashCode [] 7))
        ^SoftReference soft (proxy [SoftReference] [1] (get [] (let [^SoftReference this this] [(proxy-super get)])))]
    (prn (.get weak) (hash weak) (.enqueue weak) (identical? weak (.poll ^ReferenceQueue queue)) (.get soft))))

(defn values []
  (let [^Random ones (proxy [Random] [] (next [bits] (min bits 1)))
        ^Random first-always (proxy [Random] [] (nextInt [_] 0))
        ^Random seeded (proxy [Random] [42] (next [bits] (let [^Random this this] (proxy-super next bits))))
        ^Random secure (proxy [SecureRandom] [] (nextBytes [^bytes array] (java.util.Arrays/fill array (byte 1))))]
    (prn (.nextInt ones) (.nextLong ones) (.nextDouble ones) (.nextBoolean ones)
         (doto (ArrayList. [1 2 3 4]) (Collections/shuffle first-always)) (.nextInt seeded) (.nextInt secure)))
  (let [^Date later (proxy [Date] [0] (getTime [] (let [^Date this this] (+ 1000 (proxy-super getTime)))))]
    (prn later (inst-ms later) (= (Date. 1000) later) (hash later) (str (.toInstant later)) (.getSeconds later)
         (inst-ms (.clone later))))
  (let [real (File/createTempFile "proxy" ".txt")
        ^File file (proxy [File] [(str real)] (length [] 99))]
    (spit file "saved")
    (prn (.length file) (slurp file) (= real file) (= file real) (compare file real) (identical? file (io/file file))
         (.delete file) (str (File. ^File (proxy [File] ["a"] (toString [] "b")) "c")))))

(defn -main []
  (throwables)
  (threads)
  (pools)
  (futures)
  (synchronizers)
  (values)
  (shutdown-agents))
