(ns java.util.linked-hash-map
  "The ends and the views of a LinkedHashMap."
  (:require [java.util.forwarding :refer [with-forwarded]]
            [java.util.linked-hash-set]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.util AbstractMap AbstractMap$SimpleImmutableEntry LinkedHashMap Map Map$Entry SequencedCollection
                      SequencedMap SequencedSet)
           (java.util.linked_hash_set OrderedSetView OrderedView)))

(defn- copy-of [^Map$Entry entry] (when entry (AbstractMap$SimpleImmutableEntry. entry)))

(defn- removed [^Map table entry] (when entry (.remove table (key entry)) entry))

(defn- put-at-end [^Map table k v front?]
  (let [old (.put table k v)]
    (kiln.lang.LinkedTables/moveToEnd table k (boolean front?))
    old))

(extend-class LinkedHashMap
  (^Map$Entry firstEntry [this] (when-not (.isEmpty this) (copy-of (.next (.iterator (.entrySet this))))))
  (^Map$Entry lastEntry [this] (copy-of (kiln.lang.LinkedTables/newest this)))
  (^Map$Entry pollFirstEntry [this] (removed this (.firstEntry this)))
  (^Map$Entry pollLastEntry [this] (removed this (.lastEntry this)))
  (putFirst [this k v] (put-at-end this k v true))
  (putLast [this k v] (put-at-end this k v false)))

(with-forwarded
  (defclass ^:final Reversed [^LinkedHashMap table]
    :extends AbstractMap
    SequencedMap
    (entrySet [_] (OrderedSetView. (.entrySet table) true))
    (reversed [_] table)
    (firstEntry [_] (.lastEntry table))
    (lastEntry [_] (.firstEntry table))
    (pollFirstEntry [_] (.pollLastEntry table))
    (pollLastEntry [_] (.pollFirstEntry table))
    (putFirst [_ k v] (.putLast table k v))
    (putLast [_ k v] (.putFirst table k v)))
  table (do) [(size) (get k) (containsKey k) (put k v) (remove k)])

(extend-class LinkedHashMap
  (^SequencedMap reversed [this] (Reversed. this)))

(extend-class SequencedMap
  (^SequencedSet sequencedKeySet [this] (OrderedSetView. (.keySet this) false))
  (^SequencedSet sequencedEntrySet [this] (OrderedSetView. (.entrySet this) false))
  (^SequencedCollection sequencedValues [this] (OrderedView. (.values this) false)))
