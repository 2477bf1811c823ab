(ns java.text.parse-position
  (:require [kiln.class :refer [defclass]]))

(defclass java.text.ParsePosition [^:unsynchronized-mutable ^int index ^:unsynchronized-mutable ^int error-index]
  (new [_ ^int index] (set! error-index (int -1)))
  (^int getIndex [_] index)
  (^void setIndex [_ ^int position] (set! index position))
  (^int getErrorIndex [_] error-index)
  (^void setErrorIndex [_ ^int position] (set! error-index position))
  (equals [_ other]
    (and (instance? ParsePosition other)
         (== index (.getIndex ^ParsePosition other))
         (== error-index (.getErrorIndex ^ParsePosition other))))
  (hashCode [_] (unchecked-int (bit-or (bit-shift-left error-index 16) index)))
  (toString [this] (str (.getName (.getClass this)) "[index=" index ",errorIndex=" error-index "]")))
