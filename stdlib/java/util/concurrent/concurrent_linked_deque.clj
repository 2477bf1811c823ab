(ns java.util.concurrent.concurrent-linked-deque
  "An unbounded LinkedBlockingDeque without the methods that wait."
  (:require [java.util.forwarding :refer [with-forwarded]]
            [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.util AbstractCollection Collection Deque)
           (java.util.concurrent LinkedBlockingDeque)))

(with-forwarded
  (defclass java.util.concurrent.ConcurrentLinkedDeque [^LinkedBlockingDeque deque]
    :extends AbstractCollection
    Deque Serializable
    (new [_] (set! deque (LinkedBlockingDeque.)))
    (new [_ ^Collection source] (set! deque (LinkedBlockingDeque. source)))
    (^boolean remove [_ item] (.removeFirstOccurrence deque item)))
  deque (do)
  [(size) (clear) (iterator) (descendingIterator) (add item) (offer item) (push item) (pop) (poll) (peek) (element)
   (remove) (addFirst item) (offerFirst item) (peekFirst) (getFirst) (pollFirst) (removeFirst) (addLast item)
   (offerLast item) (peekLast) (getLast) (pollLast) (removeLast) (removeFirstOccurrence item)
   (removeLastOccurrence item)])
