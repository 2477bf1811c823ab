(ns java.util.concurrent.abstract-executor-service
  "What an executor that is written in Clojure inherits."
  (:require [java.util.concurrent.executor-service :refer [invoke-all]]
            [java.util.concurrent.waiting :refer [forever uninterruptibly]]
            [kiln.class :refer [defclass]])
  (:import (java.util List)
           (java.util.concurrent ExecutorService Future FutureTask RunnableFuture TimeUnit)))

(defn- executed [^ExecutorService executor task] (.execute executor task) task)

(defclass ^:abstract java.util.concurrent.AbstractExecutorService []
  (^:abstract ^void execute [_ ^Runnable task])
  (^:abstract ^void shutdown [_])
  (^:abstract ^List shutdownNow [_])
  (^:abstract ^boolean isShutdown [_])
  (^:abstract ^boolean isTerminated [_])
  (^:abstract ^boolean awaitTermination [_ ^long amount ^TimeUnit unit])

  (^RunnableFuture newTaskFor [_ ^Callable body] (FutureTask. body))
  (^RunnableFuture newTaskFor [_ ^Runnable body result] (FutureTask. body result))
  (^Future submit [this ^Callable body] (executed this (.newTaskFor this body)))
  (^Future submit [this ^Runnable body] (executed this (.newTaskFor this body nil)))
  (^Future submit [this ^Runnable body result] (executed this (.newTaskFor this body result)))
  (invokeAll [this bodies] (invoke-all this bodies forever))
  (close [this]
    (.shutdown this)
    (uninterruptibly #(try (while (not (.awaitTermination this 1 TimeUnit/DAYS)))
                           (catch InterruptedException interrupt (.shutdownNow this) (throw interrupt))))))
