(ns java.util.deque
  "Deques in reverse."
  (:require [java.util.sequenced :refer [backward-iterator]]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.util AbstractCollection Deque Iterator)))

(extend-class Deque
  (^Iterator descendingIterator [this] (backward-iterator this)))

(defmacro ^:private with-opposites
  "Adds methods that call another of `deque`. Each is written (name other-name params*)."
  [class-form & methods]
  (concat class-form (for [[method other & params] methods] `(~method [_# ~@params] (. ~'deque ~other ~@params)))))

(with-opposites
  (defclass ^:final Reversed [^Deque deque]
    :extends AbstractCollection
    Deque
    (add [_ item] (.addFirst deque item) true)
    (^Deque reversed [_] deque))
  (size size) (clear clear) (iterator descendingIterator) (descendingIterator iterator) (offer offerFirst item)
  (push addLast item) (pop removeLast) (remove removeLast) (poll pollLast) (peek peekLast) (element getLast)
  (addFirst addLast item) (offerFirst offerLast item) (getFirst getLast) (peekFirst peekLast) (pollFirst pollLast)
  (removeFirst removeLast) (removeFirstOccurrence removeLastOccurrence item)
  (addLast addFirst item) (offerLast offerFirst item) (getLast getFirst) (peekLast peekFirst) (pollLast pollFirst)
  (removeLast removeFirst) (removeLastOccurrence removeFirstOccurrence item))

(extend-class Deque
  (^Deque reversed [this] (Reversed. this)))
