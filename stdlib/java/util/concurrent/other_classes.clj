(ns java.util.concurrent.other-classes
  "The small classes of java.util.concurrent, and those that share a file."
  (:require [java.util.concurrent.fork-join-pool]
            [java.util.concurrent.handover]
            [java.util.concurrent.skip-lists]
            [kiln.class :refer [defclass]])
  (:import (java.util.concurrent ForkJoinTask)))

(defclass ^:abstract java.util.concurrent.RecursiveTask [^:unsynchronized-mutable result]
  :extends ForkJoinTask
  (new [_])
  (^:abstract compute [_])
  (^:final getRawResult [_] result)
  (^:final setRawResult [_ value] (set! result value))
  (^:final exec [this] (set! result (.compute this)) true))

(defclass ^:abstract java.util.concurrent.RecursiveAction []
  :extends ForkJoinTask
  (^:abstract ^void compute [_])
  (^:final getRawResult [_] nil)
  (^:final setRawResult [_ _value])
  (^:final exec [this] (.compute this) true))

(defclass ^:final java.util.concurrent.Flow []
  (^:private new [_])
  (^:static ^int defaultBufferSize [] 256))
