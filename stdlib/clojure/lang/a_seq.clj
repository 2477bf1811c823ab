(ns clojure.lang.a-seq
  (:require [clojure.lang.read-only-list]
            [java.util.abstract-collection :refer [copy]]
            [kiln.class :refer [defclass]])
  (:import (clojure.lang Cons IPersistentMap ReadOnlyList SeqIterator)
           (java.util AbstractList$Cursor Collections List)))

(defn- snapshot ^List [items] (Collections/unmodifiableList (copy items)))

(defclass ^:abstract clojure.lang.ASeq [^IPersistentMap _meta]
  ReadOnlyList
  (new [_])
  (new [_ ^IPersistentMap _meta])
  (^:final meta [_] _meta)

  (^:final seq [this] this)
  (more [this] (or (.next this) ()))
  (cons [this item] (Cons. item this))
  (empty [_] ())
  (count [this]
    (loop [n 1, others (.next this)]
      (cond (nil? others) n
            (counted? others) (+ n (count others))
            :else (recur (inc n) (next others)))))
  (isEmpty [_] false)
  (iterator [this] (SeqIterator. this))
  (listIterator [this ^int index] (AbstractList$Cursor. (snapshot this) (fn [] 0) index))
  (subList [this ^int start ^int end] (.subList (snapshot this) start end)))
