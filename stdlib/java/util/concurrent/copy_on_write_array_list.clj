(ns java.util.concurrent.copy-on-write-array-list
  "A list whose every change is made to a copy of its items, which then takes their place."
  (:require [java.util.forwarding :refer [with-forwarded]]
            [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.util AbstractList ArrayList Arrays Collection Collections List RandomAccess)))

(defmacro ^:private changing [call]
  `(locking ~'this
     (let [~'copy (ArrayList. ~'items), result# ~call]
       (set! ~'items ~'copy)
       result#)))

(with-forwarded
  (defclass java.util.concurrent.CopyOnWriteArrayList [^:volatile-mutable ^ArrayList items]
    :extends AbstractList
    RandomAccess Cloneable Serializable
    (new [_] (set! items (ArrayList.)))
    (new [_ ^Collection source] (set! items (ArrayList. source)))
    (new [_ ^objects source] (this/new (Arrays/asList source)))
    (^boolean addIfAbsent [this item] (locking this (and (not (.contains items item)) (.add this item))))
    (^int addAllAbsent [this ^Collection source] (locking this (count (filter #(.addIfAbsent this %) (vec source)))))
    (^int indexOf [_ item ^int from]
      (let [own items, found (.indexOf (.subList own (min from (.size own)) (.size own)) item)]
        (if (neg? found) found (+ from found))))
    (^int lastIndexOf [_ item ^int from] (.lastIndexOf (.subList items 0 (max 0 (inc from))) item))
    (clone [_] (CopyOnWriteArrayList. items)))

  items (do)
  [(size) (get index) (contains item) (indexOf item) (lastIndexOf item) (getFirst) (getLast) (toArray) (hashCode)
   (toString)]
  (Collections/unmodifiableList items) (do) [(iterator) (listIterator) (listIterator index)]
  copy (changing)
  [(add item) (add index item) (addFirst item) (addLast item) (addAll source) (addAll index source) (set index item)
   (remove ^int index) (^boolean remove ^Object item) (removeFirst) (removeLast) (removeAll source) (retainAll source)
   (removeIf unwanted?) (replaceAll f) (sort order) (clear)])
