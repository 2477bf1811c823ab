(ns java.util.concurrent.completable-future
  "The members of CompletableFuture that need a timer or another class."
  (:require [java.util.concurrent.scheduled-thread-pool-executor :refer [daemon-scheduler]]
            [java.util.concurrent.thread-pool-executor]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.util Objects)
           (java.util.concurrent CompletableFuture CompletionStage Executor ForkJoinPool ScheduledThreadPoolExecutor
                                 TimeoutException TimeUnit)
           (java.util.concurrent.atomic AtomicLong)))

(defn- relayed
  "Has `target` end as `source` does."
  [^CompletionStage source ^CompletableFuture target settle]
  (.whenComplete (.thenApply source identity) (fn [value failure] (settle target value failure)))
  target)

(defn- settle [^CompletableFuture target value failure]
  (if failure (.completeExceptionally target failure) (.complete target value)))

(defmacro ^:private refusing [class-form & signatures]
  (concat class-form (for [[method & params] signatures]
                       `(~method [_# ~@params] (throw (UnsupportedOperationException.))))))

;; It has only the methods of CompletionStage.
(refusing
  (defclass ^:final MinimalStage []
    :extends CompletableFuture
    (^:private ^MinimalStage settled [this value failure]
      (if failure (super/.completeExceptionally this failure) (super/.complete this value))
      this)
    (newIncompleteFuture [_] (MinimalStage.))
    (toCompletableFuture [this] (relayed this (CompletableFuture.) settle)))
  (get) (get amount unit) (getNow fallback) (join) (complete value) (completeExceptionally failure) (cancel interrupt?)
  (isDone) (isCancelled) (isCompletedExceptionally) (completeAsync supplier) (completeAsync supplier executor)
  (obtrudeValue value) (obtrudeException failure))

(extend-class CompletableFuture
  (def ^:private ^ScheduledThreadPoolExecutor TIMER (daemon-scheduler 1 "ForkJoinPool.commonPool-delayScheduler"))
  (def ^:private ^AtomicLong CANCELLED (AtomicLong.)))

(defn- after-delay [amount unit action]
  (.schedule CompletableFuture/TIMER ^Runnable action (long amount) ^TimeUnit unit))

;; Removing one task takes a search of the whole queue, so they are removed once they are half of it.
(defn- cancel-timer [timer]
  (when (and (future-cancel timer)
             (> (* 2 (.incrementAndGet CompletableFuture/CANCELLED)) (.size (.getQueue CompletableFuture/TIMER))))
    (.set CompletableFuture/CANCELLED 0)
    (.purge CompletableFuture/TIMER)))

(defn- unless-done [^CompletableFuture task amount unit action]
  (Objects/requireNonNull unit)
  (when-not (.isDone task)
    (let [timer (after-delay amount unit action)]
      (.whenComplete task (fn [_ _] (cancel-timer timer)))))
  task)

(defn- delaying [amount unit execute]
  (Objects/requireNonNull unit)
  (reify Executor (execute [_ task] (after-delay amount unit #(execute task)))))

(extend-class CompletableFuture
  (^CompletableFuture orTimeout [this ^long amount ^TimeUnit unit]
    (unless-done this amount unit #(.completeExceptionally this (TimeoutException.))))
  (^CompletableFuture completeOnTimeout [this value ^long amount ^TimeUnit unit]
    (unless-done this amount unit #(.complete this value)))
  (^:static ^Executor delayedExecutor [^long amount ^TimeUnit unit]
    (delaying amount unit #(CompletableFuture/runAsync %)))
  (^:static ^Executor delayedExecutor [^long amount ^TimeUnit unit ^Executor executor]
    (Objects/requireNonNull executor)
    (delaying amount unit #(.execute executor %)))
  (^Executor defaultExecutor [_] (ForkJoinPool/commonPool))

  (^:static ^CompletionStage completedStage [value] (.settled (MinimalStage.) value nil))
  (^:static ^CompletionStage failedStage [^Throwable failure]
    (.settled (MinimalStage.) nil (Objects/requireNonNull failure)))
  (^CompletionStage minimalCompletionStage [this] (relayed this (MinimalStage.) #(.settled ^MinimalStage %1 %2 %3))))
