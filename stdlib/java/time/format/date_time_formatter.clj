(ns java.time.format.date-time-formatter
  "The members that need java.text or java.lang's streams."
  (:require [kiln.class :refer [defclass extend-class]])
  (:import (java.io IOException)
           (java.text FieldPosition Format ParseException ParsePosition)
           (java.time DateTimeException Period)
           (java.time.format DateTimeFormatter DateTimeParseException)
           (java.time.temporal TemporalAccessor TemporalQuery)
           (java.util Objects)
           (kiln.lang TimeParsing)))

(defn- read-at
  "Moves the position, and gives where parsing ended, or the complement of where it failed, and the fields."
  [formatter ^CharSequence text ^ParsePosition position]
  (let [[end :as found] (TimeParsing/read formatter text (.getIndex position))]
    (if (neg? end) (.setErrorIndex position (bit-not end)) (.setIndex position end))
    found))

(defn- parse-at ^TemporalAccessor [formatter ^CharSequence text position]
  (let [[end fields] (read-at formatter text position)]
    (TimeParsing/resolve formatter text (long end) fields)))

(defclass ^:final ClassicFormat [^DateTimeFormatter formatter ^TemporalQuery query] :extends Format
  (^StringBuffer format [_ value ^StringBuffer text ^FieldPosition position]
    (when-not (instance? TemporalAccessor (Objects/requireNonNull value))
      (throw (IllegalArgumentException. "Format target must implement TemporalAccessor")))
    (doto position (.setBeginIndex 0) (.setEndIndex 0))
    (try (.append text (.format formatter ^TemporalAccessor value))
         (catch DateTimeException e (throw (IllegalArgumentException. (.getMessage e) e)))))
  (parseObject [_ ^String text]
    (try (if query (.parse formatter text query) (.parse formatter text))
         (catch DateTimeParseException e (throw (ParseException. (.getMessage e) (.getErrorIndex e))))))
  (parseObject [_ ^String text ^ParsePosition position]
    (try (cond-> (parse-at formatter text position) query (.query query))
         (catch DateTimeException _
           (when (neg? (.getErrorIndex position)) (.setErrorIndex position 0))))))

(extend-class DateTimeFormatter
  (def ^:private ^TemporalQuery EXCESS_DAYS
    (reify TemporalQuery (queryFrom [_ parsed] (Period/ofDays (TimeParsing/excessDays parsed)))))
  (def ^:private ^TemporalQuery LEAP_SECOND
    (reify TemporalQuery (queryFrom [_ parsed] (TimeParsing/hadLeapSecond parsed))))
  (^:static ^TemporalQuery parsedExcessDays [] DateTimeFormatter/EXCESS_DAYS)
  (^:static ^TemporalQuery parsedLeapSecond [] DateTimeFormatter/LEAP_SECOND)

  (^void formatTo [this ^TemporalAccessor temporal ^Appendable out]
    (try (.append out (.format this temporal))
         (catch IOException e (throw (DateTimeException. (.getMessage e) e)))))
  (^TemporalAccessor parse [this ^CharSequence text ^ParsePosition position] (parse-at this text position))
  (^TemporalAccessor parseUnresolved [this ^CharSequence text ^ParsePosition position]
    (let [[end fields] (read-at this text position)]
      (when-not (neg? end) fields)))
  (^Format toFormat [this] (ClassicFormat. this nil))
  (^Format toFormat [this ^TemporalQuery query] (ClassicFormat. this (Objects/requireNonNull query))))
