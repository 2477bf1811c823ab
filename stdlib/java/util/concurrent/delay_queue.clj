(ns java.util.concurrent.delay-queue
  (:require [java.util.concurrent.queues]
            [java.util.concurrent.waiting :refer [forever]]
            [kiln.class :refer [defclass]])
  (:import (java.util Collection PriorityQueue)
           (java.util.concurrent Delayed TimeUnit)
           (java.util.concurrent.queues LockedQueue)))

(defclass java.util.concurrent.DelayQueue []
  :extends LockedQueue
  (new [_] (super/new (PriorityQueue.) forever))
  (new [this ^Collection source] (this/new) (.addAll this source))
  (headDelay [_] (if-some [head (.peek items)] (.getDelay ^Delayed head TimeUnit/NANOSECONDS) forever)))
