(ns java.text.date-format
  "The members that take positions."
  (:require [kiln.class :refer [extend-class]])
  (:import (java.text DateFormat FieldPosition ParsePosition)
           (java.util Date)
           (kiln.lang DateFormats)))

(defn- format-into ^StringBuffer [date-format date ^StringBuffer out ^FieldPosition position]
  (let [[^String text start end] (DateFormats/formatField date-format date (.getField position))]
    (.setBeginIndex position (if start (+ (.length out) (long start)) 0))
    (.setEndIndex position (if end (+ (.length out) (long end)) 0))
    (.append out text)))

(defn- parse-at [date-format ^String text ^ParsePosition position]
  (let [[date end] (DateFormats/parseAt date-format text (.getIndex position))]
    (if date (.setIndex position end) (.setErrorIndex position end))
    date))

(extend-class DateFormat
  (^StringBuffer format [this ^Date date ^StringBuffer out ^FieldPosition position]
    (format-into this date out position))
  (^StringBuffer format [this ^Object date ^StringBuffer out ^FieldPosition position]
    (format-into this date out position))
  (^Date parse [this ^String text ^ParsePosition position] (parse-at this text position))
  (parseObject [this ^String text ^ParsePosition position] (parse-at this text position)))
