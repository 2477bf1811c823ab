(ns clojure.lang.a-map-entry
  (:require [clojure.lang.a-persistent-vector]
            [java.util.abstract-collection :refer [unsupported]]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang APersistentVector$Methods IMapEntry)))

(defn- pair [^IMapEntry entry] [(.key entry) (.val entry)])

(defclass ^:interface clojure.lang.AMapEntry$Methods []
  APersistentVector$Methods IMapEntry
  (count [_] 2)
  (nth [this ^int index] (case index 0 (.key this) 1 (.val this) (throw (IndexOutOfBoundsException.))))
  (assocN [this ^int index item] (assoc (pair this) index item))
  (cons [this item] (conj (pair this) item))
  (pop [this] [(.key this)])
  (empty [_] nil)
  (setValue [_ _value] (unsupported)))

(defclass ^:abstract clojure.lang.AMapEntry [] AMapEntry$Methods)
