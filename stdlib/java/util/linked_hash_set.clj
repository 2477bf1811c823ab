(ns java.util.linked-hash-set
  "The ends and the reverse of a LinkedHashSet, and the sequenced views of a map's parts."
  (:require [java.util.forwarding :refer [with-forwarded]]
            [java.util.sequenced :refer [backward-iterator present]]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.util AbstractCollection Collection LinkedHashSet SequencedCollection SequencedSet Set)))

(defn- take-first [^Collection items]
  (let [iterator (.iterator items), item (.next iterator)]
    (.remove iterator)
    item))

(with-forwarded
  (defclass OrderedView [^:public ^Collection items ^:public ^boolean backwards]
    :extends AbstractCollection
    SequencedCollection
    (iterator [_] (if backwards (backward-iterator items) (.iterator items)))
    (reversed [_] (OrderedView. items (not backwards)))
    (getFirst [this] (.next (.iterator this)))
    (getLast [this] (.next (.iterator ^Collection (.reversed this))))
    (removeFirst [this] (take-first this))
    (removeLast [this] (take-first (.reversed this))))
  items (do) [(size) (contains item) (add item) (^boolean remove ^Object item) (clear)])

(defclass ^:final OrderedSetView []
  :extends OrderedView
  SequencedSet
  (new [_ ^Set source ^boolean reversed?] (super/new source reversed?))
  (reversed [_] (OrderedSetView. items (not backwards)))
  (equals [_ other] (.equals items other))
  (hashCode [_] (.hashCode items)))

(defn- add-at-end [^Set items item front?]
  (.add items item)
  (kiln.lang.LinkedTables/moveToEnd items item (boolean front?)))

(extend-class LinkedHashSet
  (getFirst [this] (.next (.iterator this)))
  (getLast [this] (key (present (kiln.lang.LinkedTables/newest this))))
  (removeFirst [this] (take-first this))
  (removeLast [this] (doto (.getLast this) (->> (.remove this))))
  (^void addFirst [this item] (add-at-end this item true))
  (^void addLast [this item] (add-at-end this item false))
  (^SequencedSet reversed [this] (OrderedSetView. this true)))
