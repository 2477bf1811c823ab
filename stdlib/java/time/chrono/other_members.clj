(ns java.time.chrono.other-members
  "The members of IsoChronology, and those of this package's interfaces, which only the ISO classes implement."
  (:require [java.time.other-members]
            [kiln.class :refer [extend-class]])
  (:import (java.time Clock DateTimeException Instant LocalDate LocalDateTime LocalTime Period Year ZoneId ZoneOffset
                      ZonedDateTime)
           (java.time.chrono ChronoLocalDate ChronoLocalDateTime ChronoPeriod ChronoZonedDateTime Chronology Era
                             IsoChronology IsoEra)
           (java.time.format DateTimeFormatter DateTimeFormatterBuilder TextStyle)
           (java.time.temporal ChronoField TemporalAccessor ValueRange)
           (java.util Comparator HashSet List Locale Objects Set)))

(defmacro ^:private extend-both
  "Gives the members to the class, and to its interface with the result that is hinted on each one's parameters."
  [interface class & members]
  `(do (extend-class ~class ~@(for [[name params & body] members] (list* name (with-meta params nil) body)))
       (extend-class ~interface
         ~@(for [[name params & body] members]
             (list* (vary-meta name merge (meta params)) (with-meta params nil) body)))))

(defn- proleptic-year ^long [^Era era ^long year]
  (if (= IsoEra/CE (cast IsoEra era)) year (- 1 year)))

(extend-both Chronology IsoChronology
  (^String getId [_] "ISO")
  (^String getCalendarType [_] "iso8601")
  (^boolean isIsoBased [_] true)
  (^boolean isLeapYear [_ ^long year] (Year/isLeap year))
  (^int prolepticYear [_ ^Era era ^int year] (proleptic-year era year))
  (^IsoEra eraOf ^Era [_ ^int era] (IsoEra/of era))
  (^List eras [_] [IsoEra/BCE IsoEra/CE])
  (^ValueRange range [_ ^ChronoField field] (.range field))
  (^LocalDate date ^ChronoLocalDate [_ ^TemporalAccessor temporal] (LocalDate/from temporal))
  (^LocalDate date ^ChronoLocalDate [_ ^int year ^int month ^int day] (LocalDate/of year month day))
  (^LocalDate date ^ChronoLocalDate [_ ^Era era ^int year ^int month ^int day]
    (LocalDate/of (int (proleptic-year era year)) month day))
  (^LocalDate dateYearDay ^ChronoLocalDate [_ ^int year ^int day] (LocalDate/ofYearDay year day))
  (^LocalDate dateYearDay ^ChronoLocalDate [_ ^Era era ^int year ^int day]
    (LocalDate/ofYearDay (proleptic-year era year) day))
  (^LocalDate dateEpochDay ^ChronoLocalDate [_ ^long day] (LocalDate/ofEpochDay day))
  (^LocalDate dateNow ^ChronoLocalDate [_] (LocalDate/now))
  (^LocalDate dateNow ^ChronoLocalDate [_ ^ZoneId zone] (LocalDate/now zone))
  (^LocalDate dateNow ^ChronoLocalDate [_ ^Clock clock] (LocalDate/now clock))
  (^LocalDateTime localDateTime ^ChronoLocalDateTime [_ ^TemporalAccessor temporal] (LocalDateTime/from temporal))
  (^ZonedDateTime zonedDateTime ^ChronoZonedDateTime [_ ^TemporalAccessor temporal] (ZonedDateTime/from temporal))
  (^ZonedDateTime zonedDateTime ^ChronoZonedDateTime [_ ^Instant time ^ZoneId zone] (.atZone time zone))
  (^Period period ^ChronoPeriod [_ ^int years ^int months ^int days] (Period/of years months days))
  (^long epochSecond [_ ^int year ^int month ^int day ^int hour ^int minute ^int second ^ZoneOffset offset]
    (.toEpochSecond (LocalDateTime/of year month day hour minute second) offset)))

(extend-class Chronology
  (^:static ^Chronology from [^TemporalAccessor temporal] (Objects/requireNonNull temporal) IsoChronology/INSTANCE)
  (^:static ^Chronology of [^String id]
    (if (#{"ISO" "iso8601"} (Objects/requireNonNull id))
      IsoChronology/INSTANCE
      (throw (DateTimeException. (str "Kiln has only the ISO chronology, and not " id)))))
  (^:static ^Chronology ofLocale [^Locale locale]
    (Chronology/of (or (second (re-find #"u(?:-.*)?-ca-(\w+)" (.toString locale))) "ISO")))
  (^:static ^Set getAvailableChronologies [] (doto (HashSet.) (.add IsoChronology/INSTANCE)))
  (^long epochSecond [this ^Era era ^int year ^int month ^int day ^int hour ^int minute ^int second ^ZoneOffset offset]
    (.epochSecond this (int (proleptic-year era year)) month day hour minute second offset))
  (^String getDisplayName [_ ^TextStyle style ^Locale locale]
    (-> (DateTimeFormatterBuilder.) (.appendChronologyText style) (.toFormatter locale) (.format LocalDate/EPOCH))))

(defmacro ^:private forward
  "Gives an interface members that call those of its one class. Each is (name [params*]), with hints."
  [interface class & members]
  `(extend-class ~interface
     (~(with-meta 'from {:static true, :tag interface}) [~(with-meta 'temporal {:tag 'TemporalAccessor})]
      (. ~class ~'from ~'temporal))
     (~(with-meta 'getChronology {:tag 'Chronology}) [_#] IsoChronology/INSTANCE)
     ~@(for [[name params] members]
         `(~name [~'this ~@params]
           (let [~(with-meta 'iso {:tag class}) (. ~class ~'from ~'this)]
             (. ~'iso ~(with-meta name nil) ~@params))))))

(defmacro ^:private ordered-as [class]
  `(reify Comparator
     (~'compare [_# a# b#] (Integer/signum (compare (. ~class ~'from a#) (. ~class ~'from b#))))))

(forward ChronoLocalDate LocalDate
  (^Era getEra []) (^boolean isLeapYear []) (^int lengthOfMonth []) (^int lengthOfYear []) (^long toEpochDay [])
  (^boolean isBefore [^ChronoLocalDate other]) (^boolean isAfter [^ChronoLocalDate other])
  (^boolean isEqual [^ChronoLocalDate other]) (^ChronoPeriod until [^ChronoLocalDate end])
  (^ChronoLocalDateTime atTime [^LocalTime time]) (^String format [^DateTimeFormatter formatter]))

(forward ChronoLocalDateTime LocalDateTime
  (^ChronoLocalDate toLocalDate []) (^LocalTime toLocalTime []) (^ChronoZonedDateTime atZone [^ZoneId zone])
  (^Instant toInstant [^ZoneOffset offset]) (^long toEpochSecond [^ZoneOffset offset])
  (^boolean isBefore [^ChronoLocalDateTime other]) (^boolean isAfter [^ChronoLocalDateTime other])
  (^boolean isEqual [^ChronoLocalDateTime other]) (^String format [^DateTimeFormatter formatter]))

(forward ChronoZonedDateTime ZonedDateTime
  (^ChronoLocalDate toLocalDate []) (^LocalTime toLocalTime []) (^ChronoLocalDateTime toLocalDateTime [])
  (^ZoneOffset getOffset []) (^ZoneId getZone []) (^Instant toInstant []) (^long toEpochSecond [])
  (^ChronoZonedDateTime withEarlierOffsetAtOverlap []) (^ChronoZonedDateTime withLaterOffsetAtOverlap [])
  (^ChronoZonedDateTime withZoneSameInstant [^ZoneId zone]) (^ChronoZonedDateTime withZoneSameLocal [^ZoneId zone])
  (^boolean isBefore [^ChronoZonedDateTime other]) (^boolean isAfter [^ChronoZonedDateTime other])
  (^boolean isEqual [^ChronoZonedDateTime other]) (^String format [^DateTimeFormatter formatter]))

(extend-class ChronoLocalDate (^:static ^Comparator timeLineOrder [] (ordered-as LocalDate)))
(extend-class ChronoLocalDateTime (^:static ^Comparator timeLineOrder [] (ordered-as LocalDateTime)))
(extend-class ChronoZonedDateTime (^:static ^Comparator timeLineOrder [] (ordered-as Instant)))

(extend-class ChronoPeriod
  (^:static ^ChronoPeriod between [^ChronoLocalDate start ^ChronoLocalDate end] (.until start end))
  (^Chronology getChronology [_] IsoChronology/INSTANCE)
  (^boolean isZero [this] (.isZero (Period/from this)))
  (^boolean isNegative [this] (.isNegative (Period/from this)))
  (^ChronoPeriod plus [this ^java.time.temporal.TemporalAmount other] (.plus (Period/from this) other))
  (^ChronoPeriod minus [this ^java.time.temporal.TemporalAmount other] (.minus (Period/from this) other))
  (^ChronoPeriod multipliedBy [this ^int factor] (.multipliedBy (Period/from this) factor))
  (^ChronoPeriod negated [this] (.negated (Period/from this)))
  (^ChronoPeriod normalized [this] (.normalized (Period/from this))))
