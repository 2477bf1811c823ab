(ns java.text.format
  "Format, and FieldPosition, which needs Format$Field."
  (:require [kiln.class :refer [defclass]])
  (:import (java.text AttributedCharacterIterator$Attribute ParseException ParsePosition)
           (java.util Objects)
           (kiln.lang Clones)))

(defclass java.text.Format$Field [] :extends AttributedCharacterIterator$Attribute
  (new [_ ^String label] (super/new label)))

(defclass java.text.FieldPosition [^Format$Field attribute ^int field
                                   ^:unsynchronized-mutable ^int begin ^:unsynchronized-mutable ^int end]
  (new [_ ^int field])
  (new [_ ^Format$Field attribute] (set! field (int -1)))
  (new [_ ^Format$Field attribute ^int field])
  (^Format$Field getFieldAttribute [_] attribute)
  (^int getField [_] field)
  (^int getBeginIndex [_] begin)
  (^int getEndIndex [_] end)
  (^void setBeginIndex [_ ^int index] (set! begin index))
  (^void setEndIndex [_ ^int index] (set! end index))
  (equals [_ other]
    (and (instance? FieldPosition other)
         (let [^FieldPosition other other]
           (and (Objects/equals attribute (.getFieldAttribute other)) (== field (.getField other))
                (== begin (.getBeginIndex other)) (== end (.getEndIndex other))))))
  (hashCode [_] (unchecked-int (bit-or (bit-shift-left field 24) (bit-shift-left begin 16) end)))
  (toString [this]
    (str (.getName (.getClass this)) "[field=" field ",attribute=" (Objects/toString attribute)
         ",beginIndex=" begin ",endIndex=" end "]")))

(defn parse-or-throw
  "What `parse` gives for a new ParsePosition. It has failed if it has not moved that."
  [parse describe-failure]
  (let [position (ParsePosition. 0)
        result (parse position)]
    (when (zero? (.getIndex position))
      (throw (ParseException. ^String (describe-failure) (.getErrorIndex position))))
    result))

(defclass ^:abstract java.text.Format []
  (new [_])
  (^:abstract ^StringBuffer format [_ value ^StringBuffer text ^FieldPosition position])
  (^:abstract parseObject [_ ^String text ^ParsePosition position])
  (^String format [this value] (.toString (.format this ^Object value (StringBuffer.) (FieldPosition. 0))))
  (clone [this] (Clones/shallowCopy this))
  (parseObject [this ^String text]
    (parse-or-throw #(.parseObject this text ^ParsePosition %) (constantly "Format.parseObject(String) failed"))))
