(ns java.text.date-format
  "The members that take positions, and what subclasses inherit."
  (:require [kiln.class :refer [defclass extend-class]])
  (:import (java.text DateFormat FieldPosition ParseException ParsePosition)
           (java.util Calendar Date TimeZone)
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

(defn- as-date [value]
  (cond (instance? Date value) value
        (number? value) (Date. (long value))
        :else (throw (IllegalArgumentException. "Cannot format given Object as a Date"))))

;; What a program's own formats inherit. Their constructors set these fields.
(defclass ^:abstract java.text.DateFormat [^:unsynchronized-mutable ^Calendar calendar
                                           ^:unsynchronized-mutable numberFormat]
  (new [_])
  (^:abstract ^StringBuffer format [_ ^Date date ^StringBuffer out ^FieldPosition position])
  (^:abstract ^Date parse [_ ^String text ^ParsePosition position])

  (^StringBuffer format [this ^Object date ^StringBuffer out ^FieldPosition position]
    (.format this ^Date (as-date date) out position))
  (^String format [this ^Date date] (str (.format this date (StringBuffer.) (FieldPosition. 0))))
  (^String format [this ^Object date] (.format this ^Date (as-date date)))
  (^Date parse [this ^String text]
    (let [position (ParsePosition. 0), date (.parse this text position)]
      (if (zero? (.getIndex position))
        (throw (ParseException. (str "Unparseable date: \"" text "\"") (.getErrorIndex position)))
        date)))
  (parseObject [this ^String text] (.parse this text))
  (parseObject [this ^String text ^ParsePosition position] (.parse this text position))

  (^Calendar getCalendar [_] calendar)
  (^void setCalendar [_ ^Calendar other] (set! calendar other))
  (^TimeZone getTimeZone [_] (.getTimeZone calendar))
  (^void setTimeZone [_ ^TimeZone zone] (.setTimeZone calendar zone))
  (^boolean isLenient [_] (.isLenient calendar))
  (^void setLenient [_ ^boolean lenient] (.setLenient calendar lenient))
  (clone [this] (doto ^DateFormat (kiln.lang.Clones/shallowCopy this) (.setCalendar (some-> calendar .clone)))))
