(ns sweep.threads
  "Work that passes between threads."
  (:require [clojure.core.reducers :as r]
            [sweep.harness :refer [operations]])
  (:import (java.util.concurrent ArrayBlockingQueue BlockingQueue CompletableFuture ConcurrentHashMap
                                 ConcurrentLinkedQueue CountDownLatch Executors ExecutorService
                                 LinkedBlockingQueue ThreadFactory)))

(def ^:private items (vec (range 2000)))
(def ^:private many (vec (range 200000)))

(def ^:private pool
  (delay (Executors/newFixedThreadPool 4 (reify ThreadFactory
                                           (newThread [_ work] (doto (Thread. work) (.setDaemon true)))))))

(defn- on-four-threads [work]
  (run! deref (mapv #(future (work %)) (range 4))))

(defn- pass-through [^BlockingQueue queue]
  (let [total (future (reduce (fn [sum _] (+ sum (.take queue))) 0 items))]
    (doseq [x items] (.put queue x))
    @total))

(def all
  (operations
    pool-tasks (let [^ExecutorService pool @pool]
                 (transduce (map deref) + (mapv (fn [x] (.submit pool ^Callable (fn [] (inc x)))) items)))
    pool-latch (let [^ExecutorService pool @pool latch (CountDownLatch. (count items))]
                 (doseq [_ items] (.execute pool #(.countDown latch)))
                 (.await latch))
    many-agents (let [agents (mapv agent (range 20))]
                  (doseq [x items] (send (agents (mod x 20)) + x))
                  (apply await agents)
                  (mapv deref agents))
    promise-relay (let [asks (vec (repeatedly 100 promise)) answers (vec (repeatedly 100 promise))]
                    (future (dotimes [i 100] (deliver (answers i) (inc @(asks i)))))
                    (reduce (fn [x i] (deliver (asks i) x) @(answers i)) 0 (range 100)))
    fold (r/fold + (r/map #(count (str %)) many))
    pmap-small (reduce + (pmap inc items))
    shared-atom (let [counts (atom {})]
                  (on-four-threads (fn [_] (doseq [x items] (swap! counts update (mod x 50) (fnil inc 0)))))
                  @counts)
    shared-refs (let [from (ref 0) to (ref 0)]
                  (on-four-threads (fn [_] (dotimes [_ 200] (dosync (alter from dec) (alter to inc)))))
                  @to)
    shared-lock (let [total (long-array 1)]
                  (on-four-threads (fn [_] (doseq [x items] (locking total (aset total 0 (+ (aget total 0) (long x)))))))
                  (aget total 0))
    shared-map (let [m (ConcurrentHashMap.)]
                 (on-four-threads (fn [i] (doseq [x items] (.put m (+ x (* i 1000)) x) (.get m x))))
                 (.size m))
    shared-queue (let [queue (ConcurrentLinkedQueue.)]
                   (on-four-threads (fn [_] (doseq [x items] (.offer queue x) (.poll queue))))
                   (.size queue))
    linked-handoff (pass-through (LinkedBlockingQueue.))
    bounded-handoff (pass-through (ArrayBlockingQueue. 64))
    completions (transduce (map #(.join ^CompletableFuture %)) +
                           (mapv (fn [x] (CompletableFuture/supplyAsync (fn [] (inc x)))) items))))
