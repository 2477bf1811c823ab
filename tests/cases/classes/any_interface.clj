(ns classes.any-interface
  "User types implement the JDK's interfaces, and are called through them with and without hints."
  (:import (java.util Enumeration NavigableMap SortedMap)
           (java.util.concurrent BlockingQueue Callable CompletableFuture Executor ExecutorService Executors
                                 TimeUnit)
           (java.util.concurrent.locks Lock ReentrantLock)
           (java.util.function BiFunction Consumer DoubleUnaryOperator Function IntSupplier LongBinaryOperator
                               Predicate UnaryOperator)))

(defmacro show [label & body]
  `(println ~label (try (pr-str (do ~@body)) (catch Throwable e# (str "threw " (.getName (class e#)))))))

(deftype Adder [n]
  LongBinaryOperator (applyAsLong [_ a b] (+ a b n))
  DoubleUnaryOperator (applyAsDouble [_ x] (* x n))
  IntSupplier (getAsInt [_] n))

(defrecord Prefix [text]
  UnaryOperator (apply [_ x] (str text x)))

(deftype Latch [log]
  Lock
  (lock [_] (swap! log conj :lock))
  (tryLock [_] false)
  (tryLock [_ amount unit] (swap! log conj [amount (str unit)]) true))

(defn attempt [^Lock lock] [(.lock lock) (.tryLock lock) (.tryLock lock 2 TimeUnit/SECONDS)])

(defn -main []
  (let [adder (Adder. 2)]
    (show "hinted" [(inc (.applyAsLong ^LongBinaryOperator adder 3 4)) (.applyAsDouble ^DoubleUnaryOperator adder 1.5)])
    (show "unhinted" (map (fn [x] [(.applyAsLong x 3 4) (class (.getAsInt x))]) [adder])))
  (show "record" [(.apply ^Function (Prefix. "a") 1) (instance? Function (Prefix. "")) (instance? BiFunction (Prefix. ""))])
  (show "void" (.accept ^Consumer (reify Consumer (accept [_ x] x)) 1))
  (show "boolean" (if (.test ^Predicate (reify Predicate (test [_ x] (odd? x))) 2) :odd :even))
  (let [log (atom [])]
    (show "locks" [(attempt (Latch. log)) @log (attempt (ReentrantLock.))])
    (show "left out" (.unlock ^Lock (Latch. log)))
    (show "wrong hint" (.unlock ^ReentrantLock (identity (Latch. log)))))
  (let [m (reify NavigableMap (firstKey [_] :k) (size [_] 1))]
    (show "inherited" [(instance? SortedMap m) (instance? java.util.Map m) (.firstKey ^SortedMap m) (count m)]))
  (let [^BlockingQueue q (reify BlockingQueue (take [_] :taken) (size [_] 3))]
    (show "queue" [(.take q) (.size q) (.size ^java.util.Collection q)]))
  (let [left (atom 2)]
    (show "enumeration" (doall (enumeration-seq (reify Enumeration
                                                  (hasMoreElements [_] (pos? @left))
                                                  (nextElement [_] (swap! left dec)))))))
  (let [direct (reify Executor (execute [_ job] (doto (Thread. job) .start .join)))
        counter (agent 0)]
    (show "executor" [(.get (CompletableFuture/supplyAsync (reify java.util.function.Supplier (get [_] 7)) direct))
                      @(send-via direct counter inc)]))
  (let [^ExecutorService pool (Executors/newFixedThreadPool 1)
        task (fn [] 1)]
    (show "pool" [(.get (.submit pool ^Callable task)) (.get (.submit pool ^Runnable task))
                  (.shutdown pool) (.awaitTermination pool 60 TimeUnit/SECONDS)]))
  (shutdown-agents))
