(ns java.text.string-character-iterator
  (:require [java.text.character-iterator]
            [kiln.class :refer [defclass]])
  (:import (java.text CharacterIterator)
           (kiln.lang Clones)))

(defn- reject [message] (throw (IllegalArgumentException. ^String message)))

(defclass ^:final java.text.StringCharacterIterator [^:unsynchronized-mutable ^String text
                                                     ^:unsynchronized-mutable ^int begin
                                                     ^:unsynchronized-mutable ^int end
                                                     ^:unsynchronized-mutable ^int index]
  CharacterIterator
  (new [_ ^String text] (this/new text 0))
  (new [_ ^String text ^int index] (this/new text 0 (.length text) index))
  (new [_ ^String text ^int begin ^int end ^int index]
    (when-not (<= 0 begin end (.length text)) (reject "Invalid substring range"))
    (when-not (<= begin index end) (reject "Invalid position")))
  (^void setText [_ ^String other]
    (set! end (.length other))
    (set! text other)
    (set! begin (int 0))
    (set! index (int 0)))

  (^char current [_] (if (< index end) (.charAt text index) CharacterIterator/DONE))
  (^char setIndex [this ^int position]
    (when-not (<= begin position end) (reject "Invalid index"))
    (set! index position)
    (.current this))
  (^char first [this] (.setIndex this begin))
  (^char last [this] (.setIndex this (max begin (dec end))))
  (^char next [this] (.setIndex this (min end (inc index))))
  (^char previous [this] (if (> index begin) (.setIndex this (dec index)) CharacterIterator/DONE))
  (^int getBeginIndex [_] begin)
  (^int getEndIndex [_] end)
  (^int getIndex [_] index)

  (clone [this] (Clones/shallowCopy this))
  (equals [_ other]
    (and (instance? StringCharacterIterator other)
         (let [^StringCharacterIterator other other]
           (= [text begin end index] [(.-text other) (.-begin other) (.-end other) (.-index other)]))))
  (hashCode [_] (bit-xor (.hashCode text) index begin end)))
