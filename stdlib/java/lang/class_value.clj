(ns java.lang.class-value
  "A value for each class, worked out on first use."
  (:require [kiln.class :refer [defclass]])
  (:import (java.util.concurrent ConcurrentHashMap)))

;; Each value is in a vector, since it may be nil.
(defclass ^:abstract java.lang.ClassValue [^ConcurrentHashMap values]
  (new [_] (set! values (ConcurrentHashMap.)))
  (^:abstract computeValue [this ^Class owner])
  (get [this ^Class owner]
    (nth (or (.get values owner)
             (let [computed [(.computeValue this owner)]] (or (.putIfAbsent values owner computed) computed)))
         0))
  (^void remove [_ ^Class owner] (.remove values owner)))
