(ns jdk.time-formats
  "DateTimeFormatter and its builder."
  (:require [clojure.string :as str])
  (:import (java.text ParsePosition)
           (java.time Instant LocalDate LocalDateTime LocalTime OffsetDateTime YearMonth ZoneId ZonedDateTime)
           (java.time.format DateTimeFormatter DateTimeFormatterBuilder DateTimeParseException DecimalStyle FormatStyle
                             ResolverStyle SignStyle TextStyle)
           (java.time.temporal ChronoField TemporalAccessor TemporalQueries TemporalQuery)
           (java.util Locale)))

(defn attempt [f & args]
  (try (str (apply f args))
       (catch DateTimeParseException e (str "unparsed at " (.getErrorIndex e)))
       (catch Exception e (.getSimpleName (class e)))))

(defmacro show [label & forms]
  `(println ~label (str/join " | " (map attempt ~(mapv (fn [form] `(fn [] ~form)) forms)))))

(defn table [label f & columns]
  (println label (str/join " | " (apply map (partial attempt f) columns))))

(defmacro built [& steps] `(-> (DateTimeFormatterBuilder.) ~@steps (.toFormatter Locale/US)))

(defn pattern ^DateTimeFormatter [text] (DateTimeFormatter/ofPattern text Locale/US))

(defn found
  "What parsing makes of the text."
  [^DateTimeFormatter formatter text]
  (let [^TemporalAccessor parsed (.parse formatter text)]
    (str/join " " (concat (keep #(.query parsed %) [(TemporalQueries/localDate) (TemporalQueries/localTime)
                                                    (TemporalQueries/offset) (TemporalQueries/zoneId)])
                          (when (.isSupported parsed ChronoField/INSTANT_SECONDS) [(Instant/from parsed)])))))

(def ^ZonedDateTime summer (ZonedDateTime/parse "2024-09-01T18:04:05.060-04:00[America/New_York]"))
(def ^ZonedDateTime winter (ZonedDateTime/parse "2021-01-03T00:00+05:45[Asia/Kathmandu]"))

(defn letters []
  (doseq [letter "GuyYDMLdgQqwWEecFaBhKkHmsSAnNVvzOXxZ"
          time [summer winter]]
    (table letter (fn [n]
                    (let [formatter (pattern (str/join (repeat n letter))), text (.format formatter time)]
                      (str text (when (= time summer) (str " " (some? (.parse formatter text)))))))
           (range 1 7)))
  (table "described" pattern ["yy YYYY w e B O z v ppH SSS A" "d/M[/uuuu['x''y']]" "p" "#" "'" "EEEE XXX VV"]))

(defn predefined []
  (doseq [^DateTimeFormatter f [DateTimeFormatter/ISO_WEEK_DATE DateTimeFormatter/ISO_ORDINAL_DATE
                                DateTimeFormatter/ISO_DATE_TIME
                                DateTimeFormatter/ISO_ZONED_DATE_TIME DateTimeFormatter/RFC_1123_DATE_TIME
                                DateTimeFormatter/BASIC_ISO_DATE DateTimeFormatter/ISO_TIME
                                DateTimeFormatter/ISO_INSTANT]]
    (show "predefined" f (.getResolverStyle f) (.getChronology f) (.format f winter) (found f (.format f winter))
          (found (.withZone f (ZoneId/of "Europe/Paris")) (.format f summer))))
  (doseq [locale [Locale/US Locale/UK Locale/CANADA Locale/ROOT]]
    (table "localized" #(let [f (.withLocale (DateTimeFormatter/ofLocalizedDateTime %) locale), text (.format f summer)]
                          (str text " " (LocalDateTime/parse text f)))
           (FormatStyle/values)))
  (show "no names needed" (.format (DateTimeFormatter/ofPattern "dd.MM.YYYY ww" Locale/GERMANY) winter)))

(defn resolving []
  (doseq [[text source] [["uuuu-MM-dd" "2023-02-30"] ["uuuu-MM-dd" "2023-14-35"] ["yyyy-MM-dd" "2023-01-02"]
                         ["uuuu-MM-dd HH:mm" "2023-12-31 24:00"] ["HH:mm" "25:61"] ["hh:mm a" "00:30 PM"]
                         ["h B" "7 in the evening"]
                         ["a" "PM"] ["uuuu-DDD" "2023-366"] ["YYYY-ww-e" "2021-53-1"] ["uuuu-MM-W-e" "2024-02-1-1"]
                         ["uuuu-MM-F EEE" "2024-02-5 Fri"] ["y G M d" "5 BC 1 1"] ["g" "60000"] ["A" "3723004"]
                         ["uuuu-MM-dd QQQ" "2024-05-01 Q1"] ["uuuuMMddHHmmssSSS" "20240229010203004"] ["uuuu" "+12345"]
                         ["uuuu-MM-dd HH:mm z" "2024-11-03 01:30 EST"] ["uuuu-MM-dd HH:mm z" "2024-11-03 01:30 EDT"]
                         ["uuuu-MM-dd HH:mm zzzz" "2024-01-01 10:00 Central European Standard Time"]
                         ["VV" "-08:30"] ["z" "UTC"] ["z" "GMT+01:00"] ["z" "PST"] ["z" "Asia/Tokyo"]
                         ["VV" "America/Nowhere"] ["O" "GMT-8:30"]
                         ["X" "+0130"] ["XXX" "+01"] ["xx" "+2400"] ["ppH:mm" " 1:02"] ["[uuuu][HH:mm]" "10:30"]]]
    (table (str text " " source) #(found (.withResolverStyle (pattern text) %) source) (ResolverStyle/values)))
  (doseq [text ["2024-02-30" "2024-13-01" "2023-02-29"]]
    (println (try (LocalDate/parse text) (catch DateTimeParseException e (ex-message e))))))

(defn building []
  (let [loose (built .parseCaseInsensitive .parseLenient (.appendPattern "d MMM uuuu[ XXX]"))
        filled (built (.appendPattern "uuuu[-MM]") (.parseDefaulting ChronoField/MONTH_OF_YEAR 6)
                      (.parseDefaulting ChronoField/DAY_OF_MONTH 1))
        mixed (built (.appendValueReduced ChronoField/YEAR 2 4 1950) (.appendLiteral \/) (.padNext 5 \*)
                     (.appendText ChronoField/MONTH_OF_YEAR {1 "one", 9 "nine"}) (.appendLiteral " at ")
                     (.appendValue ChronoField/HOUR_OF_DAY 1 2 SignStyle/ALWAYS)
                     (.appendFraction ChronoField/MINUTE_OF_HOUR 1 3 true) (.appendOffset "+H:mm" "none"))]
    (table "loose" #(found loose %) ["1 JANUARY 2024" "01 feb 24 +01" "1 x 2024"])
    (table "filled" #(found filled %) ["2024" "2024-02"])
    (show "mixed" mixed (.format mixed summer) (.format mixed winter) (found mixed "49/**one at +3.5-7")
          (YearMonth/parse "51/*nine at +3.5none" mixed)))
  (table "instant" #(.format (built (.appendInstant %)) summer) [-1 0 2 9 10])
  (table "offset" #(let [f (built (.appendOffset % "Z"))] (found f (.format f winter)))
         ["+HH" "+HHmm" "+HH:MM:SS" "+H" "+HMM" "+Hmmss" "+H:MM:ss" "HH"])
  (show "others" (.format (built (.appendGenericZoneText TextStyle/FULL) .appendChronologyId .appendZoneOrOffsetId)
                          summer)
        (found (built (.appendZoneText TextStyle/SHORT #{(ZoneId/of "America/Toronto")})) "EST")
        (built .optionalEnd) (built (.appendValue ChronoField/YEAR 20))
        (.format (built (.appendValue ChronoField/YEAR 2)) summer)
        (.format (.withDecimalStyle (pattern "uuuu") (.withZeroDigit DecimalStyle/STANDARD \a)) summer)
        (found (built (.appendOptional DateTimeFormatter/ISO_LOCAL_DATE)
                      (.appendOptional DateTimeFormatter/ISO_LOCAL_TIME)) "10:15")))

(defn entry-points []
  (let [f (pattern "uuuu-MM-dd[ HH:mm[XXX]]"), position (ParsePosition. 2)
        queries (into-array TemporalQuery (for [from [OffsetDateTime/from LocalDateTime/from LocalDate/from]]
                                            (reify TemporalQuery (queryFrom [_ t] (from t)))))]
    (table "best" #(.parseBest f % queries) ["2024-01-02" "2024-01-02 03:04" "2024-01-02 03:04Z" "x"])
    (show "entries" (.parse f "> 2024-01-02!" position) position (.parseUnresolved f "2024-x" position) position
          (.getLong (.parseUnresolved f "2024-99-00" (ParsePosition. 0)) ChronoField/MONTH_OF_YEAR)
          (doto (StringBuilder. "at ") (->> (.formatTo f summer))) (.format (.toFormat f) winter)
          (.parseObject (.toFormat f) "x") (.query (.parse (pattern "HH:mm") "24:00")
                                                   (DateTimeFormatter/parsedExcessDays))
          (.query (.parse DateTimeFormatter/ISO_INSTANT "2016-12-31T23:59:60Z") (DateTimeFormatter/parsedLeapSecond))
          (found (.withResolverFields (pattern "uuuu-MM-dd EEE")
                                      #{ChronoField/YEAR ChronoField/MONTH_OF_YEAR ChronoField/DAY_OF_MONTH})
                 "2024-01-01 Fri")
          (.format (.withZone (pattern "HH:mm z") (ZoneId/of "Asia/Tokyo")) LocalTime/NOON))))

(defn -main []
  (letters)
  (predefined)
  (resolving)
  (building)
  (entry-points))
