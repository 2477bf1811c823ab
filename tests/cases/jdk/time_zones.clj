(ns jdk.time-zones
  "Regions and their rules, in java.time and in the older classes. The program sets its own default zone."
  (:require [clojure.instant :as instant]
            [clojure.string :as str])
  (:import (java.sql Time Timestamp)
           (java.text DateFormat DateFormatSymbols FieldPosition ParsePosition SimpleDateFormat)
           (java.time Clock Duration Instant InstantSource LocalDate LocalDateTime LocalTime Period ZoneId ZoneOffset
                      ZonedDateTime)
           (java.time.format TextStyle)
           (java.time.temporal ChronoField ChronoUnit)
           (java.util Calendar Date GregorianCalendar Locale SimpleTimeZone TimeZone)))

(defn attempt [f & args]
  (try (str (apply f args)) (catch Exception e (.getSimpleName (class e)))))

(defmacro show [label & forms]
  `(println ~label (str/join " | " (map attempt ~(mapv (fn [form] `(fn [] ~form)) forms)))))

(defn table [label f & columns]
  (println label (str/join " | " (apply map (partial attempt f) columns))))

(defn zone ^ZoneId [^String id] (ZoneId/of id))
(defn old-zone ^TimeZone [^String id] (TimeZone/getTimeZone id))
(defn local ^LocalDateTime [text] (LocalDateTime/parse text))
(def regions ["America/New_York" "Europe/Dublin" "Australia/Lord_Howe" "Asia/Kolkata" "America/Sao_Paulo" "Etc/GMT+5"])

(defn rules []
  (table "ids" zone ["Europe/Paris" "europe/paris" "Mars/Base" "a b" "EST" "UT+1" "GMT0" "Z" "+5:30" "UTC-00:00"])
  (doseq [id regions
          :let [rules (.getRules (zone id))]]
    (doseq [text ["1850-01-01T00:00:00Z" "1995-07-01T00:00:00Z" "2024-01-15T00:00:00Z" "9000-07-01T00:00:00Z"]
            :let [time (Instant/parse text)]]
      (show id (.atZone time (zone id)) (.getStandardOffset rules time) (.getDaylightSavings rules time)
            (.nextTransition rules time) (.previousTransition rules time)))
    (show id rules (.isFixedOffset rules) (.normalized (zone id)) (hash (zone id))
          (.getDisplayName (zone id) TextStyle/FULL Locale/US) (.getDisplayName (zone id) TextStyle/SHORT Locale/UK)))
  (show "known" (contains? (ZoneId/getAvailableZoneIds) "Asia/Tokyo") (ZoneId/of "PST" ZoneId/SHORT_IDS)
        (ZoneId/ofOffset "UTC" (ZoneOffset/ofHours 2))
        (= (.getRules (zone "US/Eastern")) (.getRules (zone (first regions))))))

(defn gaps-and-overlaps []
  (let [york (zone "America/New_York"), rules (.getRules york)]
    (doseq [text ["2024-03-10T02:30" "2024-11-03T01:30" "2024-03-09T02:30" "2024-11-02T01:30"]
            :let [wall (local text), at (.atZone wall york)]]
      (show text at (hash at) (.withLaterOffsetAtOverlap at) (.plusDays at 1) (.plusHours at 24) (.plusHours at 1)
            (.plus at (Period/of 0 1 -30)) (.truncatedTo (.withLaterOffsetAtOverlap at) ChronoUnit/HOURS)
            (.with at ChronoField/OFFSET_SECONDS -18000) (mapv str (.getValidOffsets rules wall))
            (.getTransition rules wall)
            (ZonedDateTime/ofStrict wall (ZoneOffset/ofHours -5) york) (.until at (.plusDays at 2) ChronoUnit/HOURS)
            (.until at (.plusHours at 47) ChronoUnit/DAYS) (.withZoneSameLocal at (zone "Asia/Tokyo"))
            (.withFixedOffsetZone at) (Duration/between at (.plusWeeks at 1))))
    (show "start of day" (.atStartOfDay (LocalDate/of 2018 11 4) (zone "America/Sao_Paulo"))
          (.atStartOfDay (LocalDate/of 2011 12 30) (zone "Pacific/Apia")))))

(defn clocks []
  (let [time (Instant/parse "2024-07-01T23:59:59.987654321Z"), clock (Clock/fixed time (zone "Asia/Tokyo"))]
    (show "clock" clock (LocalDate/now clock) (ZonedDateTime/now (Clock/offset clock (Duration/ofHours 1)))
          (Instant/now (Clock/tick clock (Duration/ofSeconds 15))) (.instant (Clock/tick clock (Duration/ofNanos 1000)))
          (Clock/tick clock (Duration/ofNanos 7)) (.millis clock) (= clock (.withZone clock (zone "Asia/Tokyo")))
          (Clock/systemUTC) (Clock/systemDefaultZone) (.millis (InstantSource/fixed time))
          (LocalTime/now (.withZone (reify InstantSource (instant [_] time)) ZoneOffset/UTC))
          (LocalTime/now ^Clock (proxy [Clock] [] (getZone [] ZoneOffset/UTC) (instant [] time))))))

(defn old-zones []
  (doseq [id (concat regions ["GMT+5:30" "GMT-0" "nowhere" "UTC"])
          :let [z (old-zone id)]]
    (show id (.getID z) (.getRawOffset z) (.getDSTSavings z) (.useDaylightTime z) (.getOffset z 1720000000000)
          (.getOffset z -3000000000000) (.inDaylightTime z (Date. 1720000000000)) (.getDisplayName z)
          (.getDisplayName z true TimeZone/SHORT) (.toZoneId z) (.getOffset z 1 2024 6 1 2 0)))
  (show "others" (.getID (TimeZone/getTimeZone (zone "UTC+2"))) (.getRawOffset (SimpleTimeZone. 123 "odd"))
        (.getOffset (doto (old-zone "Europe/Paris") (.setRawOffset 0)) 1720000000000)
        (vec (TimeZone/getAvailableIDs 20700000))))

(defn dates []
  (let [summer (Date. 1720000000123)]
    (show "default" (ZoneId/systemDefault) summer (Date. 0) (Date. -3000000000000) (pr-str summer) (.getHours summer)
          (.getTimezoneOffset summer) (.getTime (Date. 124 2 31 2 30)) (.getTime (Date. 124 9 27 2 30))
          (doto (.clone summer) (.setMonth 0)) (.toGMTString summer) (format "%tc %<tz" summer) (format "%tT %<tZ" 0)
          (format "%tZ %<tz" (.atZone (.toInstant summer) (zone "America/Denver"))))
    (show "sql" (Timestamp. 1720000000123) (.getTime (Timestamp/valueOf "2024-07-01 12:00:00.5"))
          (.toLocalDateTime (Timestamp. 1720000000123)) (.getTime (java.sql.Date/valueOf "2024-07-01"))
          (java.sql.Date. 1720050000000) (Time. 0) (.getTime (Time/valueOf "12:34:56")) (.toLocalTime (Time. 1 2 3))
          (Time/valueOf (LocalTime/of 5 6 7)) (.getYear (Time. 0)) (Time/valueOf "12") (pr-str (Time. 0))
          (pr-str (instant/read-instant-calendar "2020-05-06T07:08:09.010-03:30"))
          (instant/read-instant-timestamp "2020-05-06T07:08:09.123456789Z"))))

(defn calendars []
  (doseq [locale [Locale/US Locale/GERMANY]
          [y m d h] [[2024 2 30 2] [2021 0 1 23] [2024 9 27 1]]
          :let [make #(doto (Calendar/getInstance ^Locale locale) (.clear) (.set y m d h 30) (.getTime))
                after (fn [change] #(subs (pr-str (doto (make) (change %))) 7 36))]]
    (table "get" #(.get ^Calendar (make) %) (range 17))
    (table "most" #(.getActualMaximum ^Calendar (make) %) (range 17))
    (doseq [amount [1 -7]]
      (table "add" (after #(.add ^Calendar %1 %2 amount)) (range 1 16))
      (table "roll" (after #(.roll ^Calendar %1 (int %2) (int amount))) (range 1 15)))
    (table "set" (after #(.set ^Calendar %1 %2 2)) (range 1 17))
    (let [^Calendar c (make)]
      (show "weeks" (.getWeekYear c) (.getWeeksInWeekYear c)
            (.getTime (doto c (.setWeekDate 2020 53 Calendar/SUNDAY))))))
  (let [c (GregorianCalendar. 2024 2 31 2 30)]
    (table "limits" #(vector (.getMinimum c %) (.getLeastMaximum c %) (.getMaximum c %)) (range 17))
    (show "calendar" (.isSet c Calendar/DAY_OF_WEEK) (.getTime (doto ^Calendar (.clone c) (.setLenient false)))
          (.getTime c)
          (.getDisplayNames c Calendar/DAY_OF_WEEK Calendar/SHORT Locale/US)
          (.toZonedDateTime c) (.getDisplayName c Calendar/MONTH Calendar/LONG Locale/US)
          (.get (doto c (.setTimeZone (old-zone "Asia/Tokyo"))) Calendar/HOUR_OF_DAY)
          (pr-str (GregorianCalendar/from (ZonedDateTime/parse "1500-03-01T00:00+01:00")))
          (.getTime (doto c (.clear) (.set Calendar/YEAR 2024) (.set Calendar/DAY_OF_WEEK Calendar/FRIDAY)
                      (.set Calendar/DAY_OF_WEEK_IN_MONTH -1))))))

(defn date-formats []
  (let [formatter #(doto (SimpleDateFormat. ^String % Locale/US) (.set2DigitYearStart (Date. 0)))
        time (Date. 1735603200000)]
    (table "format" #(.format ^DateFormat (formatter %) time)
           ["YYYY-ww W F u z zzzz Z XXX" "LLL L ''k'' 'o''clock'" "q"])
    (table "parse" #(let [^DateFormat f (formatter %1)] [(.getTime (.parse f %2)) (.getID (.getTimeZone f))])
           ["yyyy-MM-dd HH:mm z" "yyyy-MM-dd HH:mm z" "yyyy-MM-dd HH:mm z" "yyyy zzzz" "yy/M/d" "yy/M/d" "YYYY-ww-u"
            "HH:mm z"]
           ["2024-01-01 10:00 PDT" "2024-10-27 02:30 CEST" "2024-10-27 02:30 CET" "2024 Japan Standard Time" "69/1/2"
            "70/1/2" "2020-53-7" "10:00 GMT-3:30"])
    (table "styles" #(.format (DateFormat/getDateTimeInstance % % Locale/UK) time) (range 5))
    (let [symbols (DateFormatSymbols. Locale/UK)]
      (table "symbols" vec [(.getShortMonths symbols) (.getWeekdays symbols) (.getEras symbols)
                            (.getAmPmStrings symbols)]))
    (let [position (ParsePosition. 3), field (FieldPosition. DateFormat/MONTH_FIELD), ^DateFormat f
          (formatter "d MMM y")]
      (show "positions" (.parse f "on 5 May 2020!" position) position (.parse f "on 5 May 2020!" position) position
            (.format f time (StringBuffer. "> ") field) (.getBeginIndex field) (.getEndIndex field)))))

(defn -main []
  (TimeZone/setDefault (old-zone "Europe/Berlin"))
  (rules)
  (gaps-and-overlaps)
  (clocks)
  (old-zones)
  (dates)
  (calendars)
  (date-formats))
