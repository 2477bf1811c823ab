(ns java.util.vector
  "Vector, and the members that Stack has from it."
  (:require [java.util.collections]
            [java.util.forwarding :refer [with-forwarded]]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.util AbstractList$Methods Collection Collections Enumeration Stack Vector)))

;; A Stack is a list that reports a bad index as a Vector does.
(with-forwarded
  (defclass ^:abstract java.util.Vector [^Stack items]
    AbstractList$Methods
    (new [_] (set! items (Stack.)))
    (equals [this other] (or (identical? this other) (locking this (.equals items other))))
    (subList [this from to] (Collections/synchronizedList (.subList items from to))))
  items (locking this)
  [(size) (get index) (set index item) (contains item) (indexOf item) (lastIndexOf item) (iterator) (listIterator)
   (listIterator index) (toArray) (add item) (add index item) (addAll source) (addAll index source) (remove ^int index)
   (^boolean remove ^Object item) (removeFirst) (removeLast) (removeAll source) (retainAll source) (removeIf unwanted?)
   (replaceAll f) (sort order) (forEach action) (clear) (hashCode) (toString)])

(defclass ^:final Items []
  :extends Vector)

(extend-class Vector
  (new [] (Items.))
  (new [^Collection source] (doto (Items.) (.addAll source)))
  ;; The capacity of a list is Kiln's own affair.
  (new [^int capacity]
    (when (neg? capacity) (throw (IllegalArgumentException. (str "Illegal Capacity: " capacity))))
    (Items.))
  (new [^int capacity ^int _increment] (Vector. capacity))
  (^void ensureCapacity [_ ^int _capacity])
  (^void trimToSize [_])

  (clone [this] (locking this (doto ^Collection (if (instance? Stack this) (Stack.) (Items.)) (.addAll this))))
  (elementAt [this ^int index] (.get this index))
  (firstElement [this] (locking this (.getFirst this)))
  (lastElement [this] (locking this (.getLast this)))
  (^Enumeration elements [this] (Collections/enumeration (vec (.toArray this))))
  (^void copyInto [this ^objects array] (let [own (.toArray this)] (System/arraycopy own 0 array 0 (alength own))))
  (^int indexOf [this item ^int from]
    (locking this
      (let [found (.indexOf (.subList this (min from (.size this)) (.size this)) item)]
        (if (neg? found) found (+ from found)))))
  (^int lastIndexOf [this item ^int from] (locking this (.lastIndexOf (.subList this 0 (max 0 (inc from))) item)))
  (^void addElement [this item] (.add this item))
  (^void insertElementAt [this item ^int index] (.add this index item))
  (^void setElementAt [this item ^int index] (.set this index item))
  (^boolean removeElement [this item] (.remove this ^Object item))
  (^void removeElementAt [this ^int index] (.remove this index))
  (^void removeAllElements [this] (.clear this))
  (^void setSize [this ^int size]
    (when (neg? size) (throw (ArrayIndexOutOfBoundsException. (str size))))
    (locking this
      (while (< (.size this) size) (.add this nil))
      (while (> (.size this) size) (.removeLast this)))))
