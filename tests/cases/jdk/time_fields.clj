(ns jdk.time-fields
  "The fields, units, adjusters and queries of java.time, Kiln's and the program's own."
  (:require [clojure.string :as str])
  (:import (java.time DayOfWeek Duration Instant LocalDate LocalDateTime LocalTime Month MonthDay OffsetDateTime
                      OffsetTime Period Year YearMonth ZoneId ZoneOffset ZonedDateTime)
           (java.time.chrono ChronoLocalDate ChronoZonedDateTime Chronology IsoChronology IsoEra)
           (java.time.format ResolverStyle)
           (java.time.temporal ChronoField ChronoUnit IsoFields JulianFields Temporal TemporalAccessor TemporalAdjuster
                               TemporalAdjusters TemporalAmount TemporalField TemporalQueries TemporalQuery TemporalUnit
                               ValueRange WeekFields)
           (java.util HashMap Locale)))

(defn attempt [f & args]
  (try (str (apply f args)) (catch Exception e (str/replace (.getSimpleName (class e)) #"[a-z]" ""))))

(defmacro show [label & forms]
  `(println ~label (str/join " | " (map attempt ~(mapv (fn [form] `(fn [] ~form)) forms)))))

(defn table [label f & columns]
  (println label (str/join " | " (apply map (partial attempt f) columns))))

(def ^ZonedDateTime zoned (ZonedDateTime/parse "2021-01-03T13:04:05.6+01:00[Europe/Paris]"))
(def ^LocalDate day (LocalDate/of 2024 12 31))
(def temporals [zoned day (OffsetTime/parse "23:10:01-02:00") (Year/of -5) (YearMonth/of 2024 2)])
(def accessors (into temporals [(MonthDay/of 2 29) Month/MAY DayOfWeek/SUNDAY (ZoneOffset/ofHours 3) IsoEra/BCE
                                Instant/EPOCH]))
(def derived
  (into [IsoFields/DAY_OF_QUARTER IsoFields/QUARTER_OF_YEAR IsoFields/WEEK_OF_WEEK_BASED_YEAR IsoFields/WEEK_BASED_YEAR
         JulianFields/JULIAN_DAY JulianFields/RATA_DIE]
        (mapcat (fn [^WeekFields w] [(.dayOfWeek w) (.weekOfMonth w) (.weekOfYear w) (.weekOfWeekBasedYear w)
                                     (.weekBasedYear w)]))
        [WeekFields/ISO (WeekFields/of Locale/US)]))
(def fields (concat (ChronoField/values) derived))
(def units (concat (ChronoUnit/values) [IsoFields/QUARTER_YEARS IsoFields/WEEK_BASED_YEARS]))
(def queries [(TemporalQueries/zoneId) (TemporalQueries/chronology) (TemporalQueries/precision) (TemporalQueries/zone)
              (TemporalQueries/offset) (TemporalQueries/localDate) (TemporalQueries/localTime)])

(defn built-in []
  (doseq [^TemporalField f fields]
    (show (str f) (.range f) (.getBaseUnit f) (.getRangeUnit f) (.isDateBased f) (.isTimeBased f)
          (.getDisplayName f Locale/US)))
  (doseq [^TemporalUnit u units]
    (show (str u) (.getDuration u) (.isDurationEstimated u) (.isDateBased u) (.isTimeBased u) (.isSupportedBy u day)))
  (doseq [^TemporalAccessor t accessors]
    (println (str t))
    (table " get" #(.get t %) fields)
    (table " range" #(.range t %) (filter #(.isSupported t ^TemporalField %) fields))
    (table " query" #(.query t %) queries)
    (table " from" #(% t) [Year/from YearMonth/from MonthDay/from OffsetTime/from Month/from DayOfWeek/from ZoneId/from
                           OffsetDateTime/from])
    (show " adjusts" (.with zoned ^TemporalAdjuster t) (.with day ^TemporalAdjuster t)))
  (doseq [^Temporal t temporals]
    (println (str t) (hash t))
    (table " with" #(.with t % 2) fields)
    (table " plus" #(.plus t -5 %) units)
    (table " until" #(.until t (.plusMonths zoned 100) %) units)
    (table " amounts" #(.plus t ^TemporalAmount %) [(Period/ofYears 1) (Period/ofMonths 13) (Duration/ofMinutes 90)])))

(defn partial-dates []
  (show "year" (Year/parse "2024") (Year/parse "-12") (.length (Year/of 1900)) (.atDay (Year/of 2023) 366)
        (Year/of 1000000000)
        (.atMonthDay (Year/of 2023) (MonthDay/of 2 29)) (compare (Year/of 5) (Year/of 9)) (.atMonth (Year/of 12345) 1))
  (show "month" (YearMonth/parse "2024-02") (YearMonth/of -1 Month/MAY) (.atEndOfMonth (YearMonth/of 2100 2))
        (.isValidDay (YearMonth/of 2024 2) 30) (.minusMonths (YearMonth/of 2024 2) 14) (YearMonth/parse "2024-13"))
  (show "day" (MonthDay/parse "--12-03") (MonthDay/of 4 31) (.withMonth (MonthDay/of 1 31) 2) (hash (MonthDay/of 1 31))
        (.isValidYear (MonthDay/of 2 29) 2023) (.isBefore (MonthDay/of 1 2) (MonthDay/of 2 1)))
  (let [time (OffsetTime/of 1 2 3 4 (ZoneOffset/ofHours 5))]
    (show "offset time" (.withOffsetSameInstant time ZoneOffset/UTC) (.atDate time day) OffsetTime/MAX
          OffsetDateTime/MIN
          (compare time (.withOffsetSameInstant time ZoneOffset/UTC)) (.toEpochSecond time day)))
  (show "others" (.firstDayOfYear Month/MARCH true) (.firstMonthOfQuarter Month/MAY) (.getEra day)
        (mapv str (.toList (.datesUntil (LocalDate/of 2024 1 31) (LocalDate/of 2024 5 1) (Period/ofMonths 1))))
        (ValueRange/of 1 2 3) (hash (ValueRange/of 1 28 31)) (ValueRange/of 2 1)
        (.checkValidIntValue (ValueRange/of 1 3) 4 nil) (mapv str (.getUnits Period/ZERO))
        (Duration/from (Period/ofDays 1))))

(defn adjusters []
  (table "adjusters" #(.with day ^TemporalAdjuster %)
         [(TemporalAdjusters/firstDayOfMonth) (TemporalAdjusters/firstDayOfNextMonth) (TemporalAdjusters/firstDayOfYear)
          (TemporalAdjusters/firstDayOfNextYear) (TemporalAdjusters/lastDayOfYear) (TemporalAdjusters/lastDayOfMonth)
          (TemporalAdjusters/ofDateAdjuster #(.plusDays ^LocalDate % 2))])
  (doseq [weekday [DayOfWeek/TUESDAY DayOfWeek/SUNDAY]]
    (table (str weekday) #(.with day ^TemporalAdjuster (% weekday))
           (into [TemporalAdjusters/next TemporalAdjusters/nextOrSame TemporalAdjusters/previous
                  TemporalAdjusters/previousOrSame TemporalAdjusters/firstInMonth TemporalAdjusters/lastInMonth]
                 (for [n [-6 -2 0 2 6]] #(TemporalAdjusters/dayOfWeekInMonth n %))))))

(defn chronologies []
  (let [^Chronology iso (Chronology/of "ISO"), ^ChronoLocalDate date (.date iso 2024 2 29)
        ^ChronoZonedDateTime at (.atZone (.atTime date LocalTime/NOON) (ZoneId/of "Asia/Tokyo"))]
    (show "iso" iso (.getCalendarType iso) (identical? iso (.getChronology day)) (.lengthOfYear date) (.until date day)
          (.date IsoChronology/INSTANCE IsoEra/BCE 1 1 1) (.toInstant at) (.getOffset at) (.isLeapYear iso 1900))
    (let [values (HashMap. {ChronoField/YEAR 2024, IsoFields/QUARTER_OF_YEAR 2, IsoFields/DAY_OF_QUARTER 5
                            ChronoField/ERA 1})]
      (show "resolve" (.resolve IsoFields/DAY_OF_QUARTER values day ResolverStyle/STRICT) values
            (.resolveDate iso (HashMap. {ChronoField/YEAR 2024, ChronoField/DAY_OF_YEAR 60}) ResolverStyle/SMART)))))

(def fortnights
  (reify TemporalUnit
    (getDuration [_] (Duration/ofDays 14))
    (isDurationEstimated [_] false)
    (isDateBased [_] true)
    (isTimeBased [_] false)
    (addTo [_ temporal n] (.plus temporal (* 2 n) ChronoUnit/WEEKS))
    (between [_ start end] (quot (.until start end ChronoUnit/WEEKS) 2))))

(def decade
  (reify TemporalField
    (range [_] (ValueRange/of 0 999))
    (rangeRefinedBy [this _] (.range this))
    (isSupportedBy [_ t] (.isSupported t ChronoField/YEAR))
    (getFrom [_ t] (quot (.getLong t ChronoField/YEAR) 10))
    (adjustInto [_ t value] (.with t ChronoField/YEAR (* 10 value)))
    (toString [_] "Decade")))

(def three-days
  (reify TemporalAmount
    (getUnits [_] [ChronoUnit/DAYS])
    (get [_ _] 3)
    (addTo [_ t] (.plus t 3 ChronoUnit/DAYS))
    (subtractFrom [_ t] (.minus t 3 ChronoUnit/DAYS))))

(deftype Wrapped [^Temporal inner]
  Temporal
  (^boolean isSupported [_ ^TemporalField field] (.isSupported inner field))
  (^boolean isSupported [_ ^TemporalUnit unit] (.isSupported inner unit))
  (getLong [_ field] (.getLong inner field))
  (with [_ field value] (Wrapped. (.with inner field value)))
  (plus [_ amount unit] (Wrapped. (.plus inner amount unit)))
  (until [_ end unit] (.until inner end unit))
  Object
  (toString [_] (str "<" inner ">")))

(defn own-types []
  (let [^TemporalUnit unit fortnights, ^TemporalField field decade, ^TemporalAmount amount three-days
        ^Temporal wrapped (Wrapped. (.atTime day 1 2))]
    (show "unit" (.plus day 2 unit) (.minus zoned 1 unit) (.until day zoned unit) (.isSupported day unit)
          (.isSupported LocalTime/NOON unit) (Duration/of 2 unit) (.truncatedTo zoned unit))
    (show "field" (.get day field) (.with zoned field 199) (.range day field) (.isSupported LocalTime/NOON field)
          (.getDisplayName field Locale/US))
    (show "amount" (.plus day amount) (.minus zoned amount) (Period/from amount) (Duration/from amount)
          (.plus Period/ZERO amount))
    (show "functions" (.with day ^TemporalAdjuster (fn [t] (.plus ^Temporal t 1 unit))) (.query zoned LocalDate/from)
          (.query day (reify TemporalQuery (queryFrom [_ t] (.get t field)))))
    (show "temporal" (LocalDateTime/from wrapped) (YearMonth/from wrapped) (Instant/from wrapped)
          (.get wrapped ChronoField/YEAR)
          (.get wrapped IsoFields/WEEK_BASED_YEAR) (.range wrapped ChronoField/DAY_OF_MONTH) (.with wrapped Month/MAY)
          (.minus wrapped (Period/ofDays 2)) (.minus wrapped 1 unit) (.query wrapped (TemporalQueries/localTime))
          (Duration/between wrapped zoned) (.until day wrapped ChronoUnit/DAYS) (format "%tF" wrapped)
          (.get (identity wrapped) ChronoField/HOUR_OF_DAY))))

(defn -main []
  (built-in)
  (partial-dates)
  (adjusters)
  (chronologies)
  (own-types))
