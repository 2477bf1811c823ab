(ns java.util.abstract-queue
  (:require [java.util.abstract-collection :refer [change-by-each]]
            [java.util.sequenced :refer [present]]
            [kiln.class :refer [defclass]])
  (:import (java.util AbstractCollection$Methods Collection)))

(defclass ^:abstract java.util.AbstractQueue []
  AbstractCollection$Methods
  (add [this item] (or (.offer this item) (throw (IllegalStateException. "Queue full"))))
  (addAll [this ^Collection items]
    (when (identical? this items) (throw (IllegalArgumentException.)))
    (change-by-each #(.add this %) items))
  (element [this] (present (.peek this)))
  (remove [this] (present (.poll this)))
  (clear [this] (while (some? (.poll this)))))
