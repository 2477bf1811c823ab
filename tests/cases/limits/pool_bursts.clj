;; Every task of a burst gets a thread, however the workers before it were woken.
(ns limits.pool-bursts
  (:import (java.util.concurrent CountDownLatch Executors ExecutorService TimeUnit)))

(defn- all-meet?
  "Gives `start` many tiny tasks, and among them `n` that each wait for all the others."
  [start n]
  (let [latch (CountDownLatch. n)
        meet (fn [] (.countDown latch) (.await latch 60 TimeUnit/SECONDS))
        tasks (mapcat (fn [_] (cons meet (repeat 40 (fn [] true)))) (range n))]
    (every? deref (mapv start tasks))))

(defn- submitter [^ExecutorService pool]
  (fn [task] (.submit pool ^Callable task)))

(defn -main []
  (let [fixed (Executors/newFixedThreadPool 6)
        cached (Executors/newCachedThreadPool)]
    (println "futures" (every? #(all-meet? future-call %) (range 1 25)))
    (println "fixed" (every? (fn [_] (all-meet? (submitter fixed) 6)) (range 40)))
    (println "cached" (every? #(all-meet? (submitter cached) %) (range 1 25)))
    (let [latch (CountDownLatch. 20)]
      (dotimes [_ 20] (.execute cached (fn [] (.countDown latch) (.await latch))))
      (.shutdown cached)
      (println "after shutdown" (.awaitTermination cached 60 TimeUnit/SECONDS)))
    (.shutdown fixed)
    (shutdown-agents)))
