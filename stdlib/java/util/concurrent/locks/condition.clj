(ns java.util.concurrent.locks.condition
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Date)
           (java.util.concurrent TimeUnit)
           (java.util.concurrent.locks Condition)))

(extend-class Condition
  (^boolean awaitUntil [this ^Date deadline]
    (.await this (- (max 0 (.getTime deadline)) (System/currentTimeMillis)) TimeUnit/MILLISECONDS)))
