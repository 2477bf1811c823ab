(ns java.util.concurrent.linked-blocking-deque
  (:require [java.util.concurrent.queues]
            [java.util.concurrent.waiting :refer [at-once forever heed-interrupt patience with-lock]]
            [java.util.sequenced :refer [present]]
            [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.util ArrayDeque Collection Collections Deque Objects)
           (java.util.concurrent BlockingDeque)
           (java.util.concurrent.queues LockedQueue)))

(defn- check-added [added?] (when-not added? (throw (IllegalStateException. "Deque full"))))

(defn- insert-at [^LockedQueue deque add item nanos]
  (Objects/requireNonNull item)
  (heed-interrupt nanos)
  (.insertBy deque add item nanos))

(defn- push-first [deque item nanos] (insert-at deque #(.addFirst ^Deque %1 %2) item nanos))
(defn- pull-last [^LockedQueue deque nanos] (.extractBy deque #(.pollLast ^Deque %) nanos))

(defclass java.util.concurrent.LinkedBlockingDeque [^int capacity]
  :extends LockedQueue
  BlockingDeque Serializable
  (new [_] (this/new Integer/MAX_VALUE))
  (new [_ ^int capacity]
    (super/new (ArrayDeque.) capacity)
    (when (< capacity 1) (throw (IllegalArgumentException.))))
  (new [this ^Collection source] (this/new) (.addAll this source))

  (insert [this item nanos] (insert-at this #(.addLast ^Deque %1 %2) item nanos))
  (remainingCapacity [this] (- capacity (.size this)))
  (add [this item] (.addLast this item) true)
  (push [this item] (.addFirst this item))
  (pop [this] (.removeFirst this))

  (addFirst [this item] (check-added (.offerFirst this item)))
  (offerFirst [this item] (push-first this item at-once))
  (offerFirst [this item amount unit] (push-first this item (patience amount unit)))
  (putFirst [this item] (push-first this item forever))
  (peekFirst [this] (.peek this))
  (getFirst [this] (present (.peek this)))
  (pollFirst [this] (.extract this at-once))
  (pollFirst [this amount unit] (.extract this (patience amount unit)))
  (takeFirst [this] (.extract this forever))
  (removeFirst [this] (present (.pollFirst this)))
  (removeFirstOccurrence [this item] (.changeBy this #(.removeFirstOccurrence ^Deque % item)))

  (addLast [this item] (check-added (.offerLast this item)))
  (offerLast [this item] (.insert this item at-once))
  (offerLast [this item amount unit] (.insert this item (patience amount unit)))
  (putLast [this item] (.insert this item forever))
  (peekLast [_] (with-lock lock (.peekLast ^Deque items)))
  (getLast [this] (present (.peekLast this)))
  (pollLast [this] (pull-last this at-once))
  (pollLast [this amount unit] (pull-last this (patience amount unit)))
  (takeLast [this] (pull-last this forever))
  (removeLast [this] (present (.pollLast this)))
  (removeLastOccurrence [this item] (.changeBy this #(.removeLastOccurrence ^Deque % item)))
  (descendingIterator [this] (.iteratorOver this (doto (.snapshot this) (Collections/reverse)))))
