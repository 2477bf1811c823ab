(ns java.util.sorted-set
  "The ends and the reverse of sorted sets and maps. A call of a method with one of these names loads this file."
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util NavigableMap NavigableSet SortedMap SortedSet)))

(extend-class SortedSet
  (getFirst [this] (.first this))
  (getLast [this] (.last this))
  (removeFirst [this] (doto (.first this) (->> (.remove this))))
  (removeLast [this] (doto (.last this) (->> (.remove this))))
  (^void addFirst [_ _item] (throw (UnsupportedOperationException.)))
  (^void addLast [_ _item] (throw (UnsupportedOperationException.))))

(extend-class SortedMap
  (putFirst [_ _k _v] (throw (UnsupportedOperationException.)))
  (putLast [_ _k _v] (throw (UnsupportedOperationException.))))

(extend-class NavigableSet
  (^NavigableSet reversed [this] (.descendingSet this)))

(extend-class NavigableMap
  (^NavigableMap reversed [this] (.descendingMap this)))
