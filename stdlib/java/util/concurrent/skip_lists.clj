(ns java.util.concurrent.skip-lists
  "ConcurrentSkipListMap and ConcurrentSkipListSet. Each is a tree behind a lock."
  (:require [java.util.sorted-views :refer [reading]]
            [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.util AbstractSet Collection Comparator Iterator Map NavigableMap NavigableSet NoSuchElementException
                      Objects SortedMap SortedSet TreeMap TreeSet)
           (java.util.concurrent ConcurrentNavigableMap)
           (java.util.sorted_views Guard MapView SetView)))

(defn- new-guard ^Guard [] (Guard. (Object.) false #(Objects/requireNonNull %)))

(defn- stepping
  "An iterator that looks each item up by the one before, so that changes do not disturb it."
  [first-item successor remove-item]
  (let [upcoming (volatile! first-item), given (volatile! nil)]
    (reify Iterator
      (hasNext [_] (some? @upcoming))
      (next [_]
        (when (nil? @upcoming) (throw (NoSuchElementException.)))
        (vreset! given @upcoming)
        (vswap! upcoming successor)
        @given)
      (remove [_]
        (when (nil? @given) (throw (IllegalStateException.)))
        (remove-item @given)
        (vreset! given nil)))))

(defclass java.util.concurrent.ConcurrentSkipListSet []
  :extends SetView
  Cloneable Serializable
  (^:private new [_ ^NavigableSet tree ^Guard shared] (super/new tree shared))
  (new [_] (super/new (TreeSet.) (new-guard)))
  (new [_ ^Comparator order] (super/new (TreeSet. order) (new-guard)))
  (new [this ^Collection source] (this/new) (.addAll this source))
  (new [this ^SortedSet source] (this/new (.comparator source)) (.addAll this source))
  (view [_ part] (ConcurrentSkipListSet. part guard))
  (iterator [this]
    (stepping (reading (when-not (.isEmpty items) (.first items))) #(.higher this %) #(.remove this ^Object %)))
  (^ConcurrentSkipListSet clone [this] (ConcurrentSkipListSet. ^SortedSet this)))

(defclass ^:final Entries [^NavigableMap table]
  :extends AbstractSet
  (size [_] (.size table))
  (iterator [_] (stepping (.firstEntry table) #(.higherEntry table (key %)) #(.remove table (key %)))))

(defclass java.util.concurrent.ConcurrentSkipListMap []
  :extends MapView
  ConcurrentNavigableMap Cloneable Serializable
  (^:private new [_ ^NavigableMap tree ^Guard shared] (super/new tree shared))
  (new [_] (super/new (TreeMap.) (new-guard)))
  (new [_ ^Comparator order] (super/new (TreeMap. order) (new-guard)))
  (new [this ^Map source] (this/new) (.putAll this source))
  (new [this ^SortedMap source] (this/new (.comparator source)) (.putAll this source))
  (view [_ part] (ConcurrentSkipListMap. part guard))
  (keyView [_ part key-guard] (ConcurrentSkipListSet. part key-guard))
  (entrySet [this] (Entries. this))
  (^ConcurrentSkipListMap clone [this] (ConcurrentSkipListMap. ^SortedMap this)))
