(ns java.util.sorted-views
  "Views of a sorted map or set that lock it, or reject some changes."
  (:require [java.util.forwarding :refer [with-forwarded]]
            [java.util.map]
            [kiln.class :refer [defclass]])
  (:import (java.util AbstractMap AbstractSet Collections NavigableMap NavigableSet Objects)))

(defn refuse [& _] (throw (UnsupportedOperationException.)))

;; What a view shares with the views of its parts. `check` is called with each item or value that is to be stored.
(defclass ^:final Guard [^:public ^:unsynchronized-mutable lock ^:public ^boolean read-only ^:public check])

(defmacro reading [form] `(locking (.-lock ~'guard) ~form))

(defmacro changing [form] `(do (when (.-read-only ~'guard) (refuse)) (reading ~form)))

(defmacro ^:private viewing [form] `(.view ~'this (reading ~form)))

(with-forwarded
  (defclass SetView [^:public ^NavigableSet items ^:public ^Guard guard]
    :extends AbstractSet
    NavigableSet
    (view [_ part] (SetView. part guard))
    (add [_ item] ((.-check guard) item) (changing (.add items item)))
    (iterator [_] (if (.-read-only guard) (.iterator (Collections/unmodifiableSet items)) (.iterator items)))
    (descendingIterator [this] (.iterator (.descendingSet this))))
  items (reading) [(size) (contains item) (comparator) (first) (last) (lower x) (floor x) (ceiling x) (higher x)]
  items (changing) [(^boolean remove ^Object item) (clear) (pollFirst) (pollLast)]
  items (viewing) [(descendingSet) (headSet to) (headSet to to?) (tailSet from) (tailSet from from?) (subSet from to)
                   (subSet from from? to to?)])

(with-forwarded
  (defclass MapView [^:public ^NavigableMap table ^:public ^Guard guard]
    :extends AbstractMap
    NavigableMap
    (view [_ part] (MapView. part guard))
    (keyView [_ part key-guard] (SetView. part key-guard))
    (navigableKeySet [this] (.keyView this (.navigableKeySet table) (Guard. (.-lock guard) (.-read-only guard) refuse)))
    (descendingKeySet [this] (.descendingSet (.navigableKeySet this)))
    (keySet [this] (.navigableKeySet this))
    (entrySet [_] (if (.-read-only guard) (.entrySet (Collections/unmodifiableMap table)) (.entrySet table)))
    (put [_ k v] ((.-check guard) v) (changing (.put table k v)))
    (putIfAbsent [_ k v] ((.-check guard) v) (changing (.putIfAbsent table k v)))
    (replace [_ k v] ((.-check guard) v) (changing (.replace table k v)))
    (replace [_ k old v] ((.-check guard) v) (changing (.replace table k old v))))
  table (reading)
  [(size) (get k) (getOrDefault k fallback) (containsKey k) (containsValue v) (comparator) (firstKey) (lastKey)
   (lowerKey k) (floorKey k) (ceilingKey k) (higherKey k) (firstEntry) (lastEntry) (lowerEntry k) (floorEntry k)
   (ceilingEntry k) (higherEntry k)]
  table (changing)
  [(remove k) (remove k v) (clear) (pollFirstEntry) (pollLastEntry) (compute k f) (computeIfAbsent k f)
   (computeIfPresent k f) (merge k v f) (replaceAll f)]
  table (viewing)
  [(descendingMap) (headMap to) (headMap to to?) (tailMap from) (tailMap from from?) (subMap from to)
   (subMap from from? to to?)])

(defn- guarded [sorted read-only?]
  (let [guard (Guard. nil read-only? identity)]
    (set! (.-lock guard) (if (instance? NavigableMap (Objects/requireNonNull sorted))
                           (MapView. sorted guard)
                           (SetView. sorted guard)))))

(defn read-only [sorted] (guarded sorted true))
(defn synchronized [sorted] (guarded sorted false))
