(ns java.text.date-format-symbols
  "A locale's names for months, days and the like, as SimpleDateFormat writes them."
  (:require [kiln.class :refer [defclass]])
  (:import (java.io Serializable)
           (java.text SimpleDateFormat)
           (java.time Month)
           (java.time.format TextStyle)
           (java.util Date Locale Objects TimeZone)))

(def ^:private ^:const day-millis 86400000)

(defn- names
  "How `pattern` writes each of these days, which are counted from Thursday, 1 January 1970."
  [^Locale locale ^String pattern days]
  (let [date-format (doto (SimpleDateFormat. pattern locale) (.setTimeZone (TimeZone/getTimeZone "UTC")))]
    (mapv #(.format date-format (Date. (long (* % day-millis)))) days)))

;; The arrays are indexed by Calendar's constants, which have a thirteenth month and no day 0.
(defn- months [locale style]
  (conj (mapv #(.getDisplayName ^Month % ^TextStyle style ^Locale locale) (Month/values)) ""))
(defn- weekdays [locale pattern] (into [""] (names locale pattern (range 3 10))))

(defn- strings ^String/1 [texts] (into-array String texts))

(defclass java.text.DateFormatSymbols [tables]
  Cloneable Serializable
  (new [_] (this/new (Locale/getDefault)))
  (new [_ ^Locale locale]
    (Objects/requireNonNull locale)
    (set! tables {:months (months locale TextStyle/FULL), :short-months (months locale TextStyle/SHORT)
                  :weekdays (weekdays locale "EEEE"), :short-weekdays (weekdays locale "EEE")
                  :halves (names locale "a" [0 0.5]), :eras (names locale "G" [-1000000 0])}))
  (^:static ^DateFormatSymbols getInstance [] (DateFormatSymbols.))
  (^:static ^DateFormatSymbols getInstance [^Locale locale] (DateFormatSymbols. locale))
  (^String/1 getMonths [_] (strings (:months tables)))
  (^String/1 getShortMonths [_] (strings (:short-months tables)))
  (^String/1 getWeekdays [_] (strings (:weekdays tables)))
  (^String/1 getShortWeekdays [_] (strings (:short-weekdays tables)))
  (^String/1 getAmPmStrings [_] (strings (:halves tables)))
  (^String/1 getEras [_] (strings (:eras tables)))
  (clone [this] (kiln.lang.Clones/shallowCopy this))
  (equals [_ other] (and (instance? DateFormatSymbols other) (= tables (.-tables ^DateFormatSymbols other))))
  (hashCode [_] (hash tables)))
