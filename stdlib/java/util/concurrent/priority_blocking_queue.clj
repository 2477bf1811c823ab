(ns java.util.concurrent.priority-blocking-queue
  (:require [java.util.concurrent.queues]
            [java.util.concurrent.waiting :refer [forever]]
            [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.util Collection Comparator PriorityQueue)
           (java.util.concurrent.queues LockedQueue)))

(defclass java.util.concurrent.PriorityBlockingQueue []
  :extends LockedQueue
  Serializable
  (new [_] (this/new 1 nil))
  (new [_ ^int capacity] (this/new capacity nil))
  (new [_ ^int capacity ^Comparator order]
    (super/new (PriorityQueue. capacity order) forever)
    (when (< capacity 1) (throw (IllegalArgumentException.))))
  (new [_ ^Collection source]
    (super/new (if (instance? PriorityBlockingQueue source)
                 (doto (PriorityQueue. (.comparator ^PriorityBlockingQueue source)) (.addAll source))
                 (PriorityQueue. source))
               forever))
  (^Comparator comparator [_] (.comparator ^PriorityQueue items)))
