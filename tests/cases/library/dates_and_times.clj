(ns library.dates-and-times
  "java.time, and the older Date, Calendar and SimpleDateFormat. Run the JVM with -Duser.timezone=UTC."
  (:require [clojure.instant :as instant]
            [clojure.string :as str])
  (:import (java.sql Timestamp)
           (java.text ParseException SimpleDateFormat)
           (java.time DayOfWeek Duration Instant LocalDate LocalDateTime LocalTime Month OffsetDateTime
                      Period ZoneId ZoneOffset ZonedDateTime)
           (java.time.format DateTimeFormatter DateTimeParseException TextStyle)
           (java.time.temporal ChronoField ChronoUnit Temporal)
           (java.util Calendar Date GregorianCalendar Locale TimeZone)))

(defn attempt [f & args]
  (try (str (apply f args)) (catch Exception e (.getSimpleName (class e)))))

(defmacro show [label & forms]
  `(println ~label (str/join " | " (map attempt ~(mapv (fn [form] `(fn [] ~form)) forms)))))

(defn table [label f & columns]
  (println label (str/join " | " (apply map (partial attempt f) columns))))

(def instant (Instant/parse "2024-02-29T23:30:05.120Z"))
(def date (LocalDate/of 2024 1 31))
(def clock (LocalTime/of 0 5 0 7000))
(def local (LocalDateTime/of 1999 12 31 13 4 5 600000000))
(def offset (OffsetDateTime/parse "0050-03-01T12:00-03:30"))
(def zoned (ZonedDateTime/of ^LocalDateTime local (ZoneId/of "UTC")))
(def temporals [instant date clock local offset zoned])
(def units (take 14 (ChronoUnit/values)))

(defn fields-and-units []
  (doseq [^Temporal t temporals]
    (println (str t) (hash t) (.getName (class t)))
    (table " get" #(.getLong t %) (ChronoField/values))
    (table " with" #(.with t % 1) (ChronoField/values))
    (table " plus" #(.plus t 13 %) units)
    (table " until" #(.until t (.minus t 1000 (if (= t date) ChronoUnit/DAYS ChronoUnit/HOURS)) %) units)
    (table " amount" #(.minus t %) [(Duration/ofMillis 90061001) (Period/of 1 1 1) Period/ZERO])
    (table " as" #(% t) [Instant/from LocalDate/from LocalTime/from LocalDateTime/from OffsetDateTime/from ZonedDateTime/from])))

(defn named-members []
  (show "instant" Instant/MIN Instant/MAX (Instant/ofEpochMilli -1) (Instant/ofEpochSecond 3 -1) (inst-ms instant)
        (inst? instant) (.plusSeconds Instant/MAX 1) (.toEpochMilli Instant/MAX) (.truncatedTo instant ChronoUnit/HOURS)
        (.atZone instant (ZoneId/of "GMT+2")) (.atOffset instant (ZoneOffset/ofHoursMinutes -9 -30))
        (compare instant (.plusNanos instant 5)) (= instant (Instant/ofEpochMilli 1709249405120)))
  (show "date" (.plusMonths date 1) (.minusYears (.plusMonths date 1) 1) (.getDayOfWeek date) (.getMonth date)
        (.lengthOfMonth date) (.isLeapYear date) (LocalDate/of 2023 2 29) (LocalDate/of 2023 13 1)
        (LocalDate/ofYearDay 2023 366) (LocalDate/of -5 Month/MAY 5) LocalDate/MAX (.with date DayOfWeek/SUNDAY)
        (.atStartOfDay date ZoneOffset/UTC) (.atTime date 9 30) (compare date (LocalDate/of 2020 5 5))
        (.between ChronoUnit/MONTHS date (LocalDate/of 2024 2 29)) (.isBefore date LocalDate/EPOCH))
  (show "zoned" (.withZoneSameInstant zoned (ZoneOffset/of "+0545")) (.withOffsetSameLocal offset ZoneOffset/UTC)
        (.toEpochSecond offset) (.toInstant local (ZoneOffset/ofHours 1)) (.getZone zoned) (.getOffset zoned)
        (.isEqual zoned (.withZoneSameInstant zoned (ZoneOffset/of "+1"))) (= zoned (.withZoneSameInstant zoned ZoneOffset/UTC))
        (ZoneOffset/of "+19:00") (ZoneOffset/of "1") (ZoneId/of "UTC+00:00") (.normalized (ZoneId/of "UTC"))
        (.plusHours clock -1) (.with local clock) (.plus Month/DECEMBER 2) (.minus DayOfWeek/MONDAY 15)
        (.name ChronoUnit/HALF_DAYS) (.getDuration ChronoUnit/YEARS) (Month/valueOf "MAY") (Month/valueOf "may")))

(defn amounts []
  (doseq [text ["PT0S" "P2DT3H4M5.06S" "-PT1.5S" "pt-0,000000001s" "PT-6H3M" "P1D" "P" "PT" "P1H" "PT1.S" "1S"]]
    (show text (Duration/parse text)
          (let [d (Duration/parse text)]
            [(.getSeconds d) (.getNano d) (.toMillis d) (.toMinutes d) (.toHoursPart d) (.toMillisPart d) (hash d)
             (str (.multipliedBy d -3)) (str (.dividedBy d 7)) (str (.abs d)) (str (.truncatedTo d ChronoUnit/SECONDS))])))
  (table "period" #(let [p (Period/parse %)] [(str p) (str (.normalized p)) (hash p) (.isNegative p)])
         ["P1Y14M3D" "-P2W1D" "P0D" "P1D2M"])
  (table "between" #(Period/between date (LocalDate/parse %)) ["2024-03-01" "2023-02-28" "2022-12-31" "2024-01-31"])
  (show "duration" (Duration/between local zoned) (Duration/between date date) (Duration/ofDays Long/MAX_VALUE)
        (Duration/of 1 ChronoUnit/WEEKS) (.dividedBy Duration/ZERO 0)))

(defn formatters []
  (doseq [^DateTimeFormatter f [DateTimeFormatter/ISO_INSTANT DateTimeFormatter/ISO_DATE DateTimeFormatter/ISO_LOCAL_TIME
                                DateTimeFormatter/ISO_DATE_TIME DateTimeFormatter/ISO_OFFSET_DATE_TIME
                                DateTimeFormatter/ISO_ZONED_DATE_TIME DateTimeFormatter/ISO_ORDINAL_DATE
                                DateTimeFormatter/BASIC_ISO_DATE DateTimeFormatter/RFC_1123_DATE_TIME
                                (.withZone DateTimeFormatter/ISO_LOCAL_DATE_TIME (ZoneOffset/ofHours 9))]]
    (table "iso" #(.format f %) temporals))
  (doseq [t [zoned offset]]
    (table "pattern" #(.format (DateTimeFormatter/ofPattern % Locale/US) t)
           ["y yy yyy uuuuu G GGGG" "M MM MMM MMMM MMMMM QQQ QQQQ" "d dd D DDD E EEEE" "H kk K hh a m ss S SSSS n"
            "X XX XXX x xxx Z ZZZZ ZZZZZ" "VV z zzzz" "'o''clock' '' [HH]" "b" "ddd" "]" "'"]))
  (table "instants" Instant/parse ["1970-01-01t00:00:00z" "2016-12-31T23:59:60Z" "2020-01-01T24:00:00Z" "2020-01-01T10:00:00+02:00"
                                   "+12345-01-01T00:00:00.000000001Z" "2020-01-01T10:00Z" "2020-02-30T00:00:00Z" "2020-01-01"])
  (table "zoned" ZonedDateTime/parse ["2020-01-01T10:00Z[UTC]" "2020-01-01T10:00:01+01:00[GMT]" "2020-01-01T10:00+01" "2020-01-01T10:00"])
  (table "parsed" #(LocalDateTime/parse %2 (DateTimeFormatter/ofPattern %1))
         ["yyyyMMddHHmmssSSS" "d/M/yy h:mm a" "EEE MMM d yyyy[ HH]" "EEE MMM d yyyy HH" "yyyy-MM-dd HH:mm" "yyyy-MM-dd hh:mm" "yyyy-DDD kk"]
         ["20240229010203004" "31/2/23 12:05 AM" "Fri Mar 1 2024 07" "Sat Mar 1 2024 07" "2024-12-31 24:00" "2024-12-31 01:00" "2024-060 24"])
  (println (str (Instant/from (.parse DateTimeFormatter/RFC_1123_DATE_TIME "Tue, 3 Jun 2008 11:05:30 GMT"))))
  (doseq [text ["2024-1-05" "2024-01-05x"]]
    (try (LocalDate/parse text)
         (catch DateTimeParseException e (println (ex-message e) (.getErrorIndex e) (.getParsedString e))))))

(defn dates []
  (let [d (Date. 124 1 30 25 61 7)
        stamp (Timestamp/valueOf "2001-02-03 04:05:06.0000007")
        day (java.sql.Date. 100 0 2)]
    (prn d stamp day (instant/read-instant-timestamp "1969-12-31T23:59:59.123456789+01:00")
         (instant/read-instant-calendar "2020-05-06T07:08:09.010-03:30"))
    (show "date" d (.getYear d) (.getMonth d) (.getDate d) (.getDay d) (.getHours d) (.toGMTString d) (.toInstant d)
          (doto (.clone d) (.setMonth 13) (.setSeconds -1)) (Date/from instant) (.toInstant (Date. -1800 0 1)))
    (show "sql" stamp day (.getNanos stamp) (.getTime stamp) (.toInstant stamp) (.toLocalDateTime stamp) (.toLocalDate day)
          (.toInstant day) (.getHours day) (java.sql.Date/valueOf "2020-2-30") (java.sql.Date/valueOf "2020") (java.sql.Date/valueOf ^LocalDate date)
          (Timestamp. -1) (Timestamp/from Instant/EPOCH) (= stamp (Date. (.getTime stamp))) (= (Date. (.getTime stamp)) stamp)
          (.after stamp (Timestamp. (.getTime stamp))) (inst? day))
    (println (format "%1$tF %1$tT.%1$tL %1$tz %1$tD %1$tr %1$tc %1$Tb %1$tA %1$tj %1$ts %1$tQ|%1$-4te|" d))
    (show "%t" (format "%tB %<tN" local) (format "%tH" date) (format "%tY" "text") (format "%tq" d) (format "%tY" 0))))

(defn calendars []
  (let [make #(doto (GregorianCalendar. 2023 Calendar/DECEMBER 31 13 59 58) (.setTimeZone (TimeZone/getTimeZone "GMT+5:30")))
        after (fn [change] #(pr-str (doto (make) (.getTime) (change %))))]
    (table "get" #(.get (make) %) (range 17))
    (table "add" (after #(.add %1 %2 -10)) (range 1 15))
    (table "set" (after #(.set %1 %2 2)) [1 2 5 6 7 10 11 12 13 14])
    (table "roll" (after #(.roll %1 %2 2)) [1 2 5 6 7 10 11 12])
    (table "most" #(.getActualMaximum (make) %) [2 5 6 11])
    (show "calendar" (.toInstant (make)) (.toZonedDateTime (make)) (= (make) (make)) (format "%tz %<tZ" (make))
          (.getTime (doto (make) (.clear))) (.getTime (doto (make) (.setLenient false) (.set Calendar/MONTH 1)))
          (.getTime (doto (make) (.set Calendar/MONTH 1) (.set Calendar/DATE 3))))
    (table "zone" #(let [z (TimeZone/getTimeZone ^String %)] [(.getID z) (.getRawOffset z) (str (.toZoneId z))])
           ["UTC" "GMT" "GMT-8" "GMT+0530" "GMT+00:00" "GMT+99"])))

(defn date-formats []
  (let [formatter #(doto (SimpleDateFormat. % Locale/US) (.setTimeZone (TimeZone/getTimeZone "GMT-02:00")))]
    (table "format" #(.format (formatter %) (Date/from instant))
           ["yyyy-MM-dd'T'HH:mm:ss.SSSXXX" "G yy y MMM MMMMM E EEEE u D F" "a h K k S z Z X [x]" "a h K k S z Z X []"])
    (table "parse" #(.toInstant (.parse (formatter %1) %2))
           ["yyyyMMddHHmm" "d MMM yyyy h:mm a z" "yyyy-MM-dd" "HH:mm:ss.SSS Z" "yyyy-MM-dd'T'HHX" "yyyy-MM-dd"]
           ["202402291205" "1 january 2020 12:30 pm UTC" "2023-14-35 and more" "1:2:3.4 +0100" "2020-01-01T05Z" "2020/01/01"])
    (try (.parse (doto (formatter "yyyy-MM-dd") (.setLenient false)) "2023-02-29")
         (catch ParseException e (println (ex-message e) (.getErrorOffset e))))))

(defn display-names []
  (doseq [^TextStyle style (TextStyle/values)]
    (show (str style)
          (.getDisplayName Month/SEPTEMBER style Locale/US)
          (.getDisplayName Month/MAY style Locale/ENGLISH)
          (.getDisplayName DayOfWeek/THURSDAY style Locale/US))))

(defn -main []
  (fields-and-units)
  (named-members)
  (amounts)
  (formatters)
  (dates)
  (calendars)
  (date-formats)
  (display-names))
