(ns java.util.collections
  "The members of Collections that are not in C++."
  (:require [java.util.forwarding :refer [with-forwarded]]
            [java.util.function.templates :refer [for-kinds]]
            [java.util.sorted-views :as views]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.util AbstractQueue AbstractSet ArrayList Collection Collections Deque Enumeration ListIterator Map
                      NavigableMap NavigableSet Objects Queue Set SortedMap SortedSet TreeMap TreeSet)))

(with-forwarded
  (defclass ^:final SetFromMap [^Map table]
    :extends AbstractSet
    (add [_ item] (nil? (.put table item true)))
    (contains [_ item] (.containsKey table item))
    (^boolean remove [_ item] (some? (.remove table item)))
    (iterator [_] (.iterator (.keySet table))))
  table (do) [(size) (clear)])

(with-forwarded
  (defclass ^:final LifoQueue [^Deque deque]
    :extends AbstractQueue
    (offer [_ item] (.offerFirst deque item)))
  deque (do) [(size) (iterator) (poll) (peek)])

(extend-class Collections
  (^:static ^Enumeration enumeration [^Collection items]
    (let [iterator (.iterator items)]
      (reify Enumeration
        (hasMoreElements [_] (.hasNext iterator))
        (nextElement [_] (.next iterator)))))
  (^:static ^Enumeration emptyEnumeration [] (Collections/enumeration []))
  (^:static ^ArrayList list [^Enumeration items]
    (let [copied (ArrayList.)]
      (while (.hasMoreElements items) (.add copied (.nextElement items)))
      copied))
  (^:static ^ListIterator emptyListIterator [] (.listIterator (Collections/emptyList)))
  (^:static ^Queue asLifoQueue [^Deque deque] (LifoQueue. (Objects/requireNonNull deque)))
  (^:static ^Set newSetFromMap [^Map table]
    (when-not (.isEmpty table) (throw (IllegalArgumentException. "Map is non-empty")))
    (SetFromMap. table)))

(for-kinds [Sorted Navigable]
  (extend-class Collections
    (^:static ^XxxSet emptyXxxSet [] (views/read-only (TreeSet.)))
    (^:static ^XxxMap emptyXxxMap [] (views/read-only (TreeMap.)))
    (^:static ^XxxSet unmodifiableXxxSet [^XxxSet items] (views/read-only items))
    (^:static ^XxxMap unmodifiableXxxMap [^XxxMap table] (views/read-only table))
    (^:static ^XxxSet synchronizedXxxSet [^XxxSet items] (views/synchronized items))
    (^:static ^XxxMap synchronizedXxxMap [^XxxMap table] (views/synchronized table))))
