(ns java.util.concurrent.copy-on-write-array-set
  (:require [java.util.forwarding :refer [with-forwarded]]
            [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.util AbstractSet Collection)
           (java.util.concurrent CopyOnWriteArrayList)))

(with-forwarded
  (defclass java.util.concurrent.CopyOnWriteArraySet [^CopyOnWriteArrayList items]
    :extends AbstractSet
    Serializable
    (new [_] (set! items (CopyOnWriteArrayList.)))
    (new [this ^Collection source] (this/new) (.addAll this source))
    (add [_ item] (.addIfAbsent items item))
    (addAll [_ source] (pos? (.addAllAbsent items source))))
  items (do)
  [(size) (iterator) (contains item) (^boolean remove ^Object item) (removeAll source) (retainAll source)
   (removeIf unwanted?) (clear)])
