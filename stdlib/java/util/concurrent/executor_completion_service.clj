(ns java.util.concurrent.executor-completion-service
  (:require [kiln.class :refer [defclass]])
  (:import (java.util Objects)
           (java.util.concurrent BlockingQueue CompletionService Executor FutureTask LinkedBlockingQueue)))

(defclass ^:final ReportingTask [^BlockingQueue finished]
  :extends FutureTask
  (new [_ ^Callable body ^BlockingQueue finished] (super/new body))
  (done [this] (.add finished this)))

(defn as-callable ^Callable [^Runnable body result]
  (Objects/requireNonNull body)
  (fn [] (.run body) result))

(defclass java.util.concurrent.ExecutorCompletionService [^Executor executor ^BlockingQueue finished]
  CompletionService
  (new [_ ^Executor executor] (this/new executor (LinkedBlockingQueue.)))
  (new [_ ^Executor executor ^BlockingQueue finished] (run! #(Objects/requireNonNull %) [executor finished]))
  (submit [_ body] (let [task (ReportingTask. body finished)] (.execute executor task) task))
  (submit [this body result] (.submit this (as-callable body result)))
  (take [_] (.take finished))
  (poll [_] (.poll finished))
  (poll [_ amount unit] (.poll finished amount unit)))
