(ns java.util.concurrent.executor-service
  "The ways to run several tasks on any ExecutorService."
  (:require [java.util.concurrent.waiting :refer [deadline-after forever patience time-left]]
            [kiln.class :refer [extend-class]])
  (:import (java.util ArrayList Collection List)
           (java.util.concurrent CancellationException ExecutionException ExecutorCompletionService ExecutorService
                                 Future TimeoutException TimeUnit)))

(defn- then-cancel
  "Submits the bodies and calls `f` on their futures. Those that are unfinished after that are cancelled."
  [submit ^Collection bodies f]
  (let [tasks (ArrayList. (.size bodies))]
    (try (run! #(.add tasks (submit %)) bodies)
         (f tasks)
         ;; Last first, or a worker that one cancellation frees would start a later task.
         (finally (run! future-cancel (reverse tasks))))))

(defn invoke-all [^ExecutorService executor bodies nanos]
  (let [deadline (deadline-after nanos)]
    (then-cancel #(.submit executor ^Callable %) bodies
                 (fn [tasks]
                   (try (doseq [^Future task tasks]
                          (try (.get task (time-left deadline) TimeUnit/NANOSECONDS)
                               (catch ExecutionException _)
                               (catch CancellationException _)))
                        (catch TimeoutException _))
                   tasks))))

(defn- invoke-any [executor ^Collection bodies nanos]
  (when (.isEmpty bodies) (throw (IllegalArgumentException.)))
  (let [deadline (deadline-after nanos), service (ExecutorCompletionService. executor)]
    (then-cancel #(.submit service %) bodies
                 (fn [tasks]
                   (loop [left (count tasks)]
                     (let [^Future task (or (.poll service (time-left deadline) TimeUnit/NANOSECONDS)
                                            (throw (TimeoutException.)))
                           found (try [(.get task)]
                                      (catch ExecutionException failure (when (== left 1) (throw failure))))]
                       (if found (first found) (recur (dec left)))))))))

(extend-class ExecutorService
  (^List invokeAll [this ^Collection bodies ^long amount ^TimeUnit unit]
    (invoke-all this bodies (patience amount unit)))
  (invokeAny [this ^Collection bodies] (invoke-any this bodies forever))
  (invokeAny [this ^Collection bodies ^long amount ^TimeUnit unit] (invoke-any this bodies (patience amount unit))))
