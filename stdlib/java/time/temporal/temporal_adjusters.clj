(ns java.time.temporal.temporal-adjusters
  (:require [kiln.class :refer [defclass]])
  (:import (java.time DayOfWeek LocalDate)
           (java.time.temporal ChronoField ChronoUnit Temporal TemporalAdjuster TemporalField TemporalUnit)
           (java.util Objects)
           (java.util.function UnaryOperator)))

(defmacro ^:private adjuster [[temporal] & body]
  `(reify TemporalAdjuster (~'adjustInto [_# ~temporal] ~@body)))

(defn- on-first ^Temporal [^Temporal temporal ^TemporalField field] (.with temporal field 1))
(defn- on-last ^Temporal [^Temporal temporal ^TemporalField field]
  (.with temporal field (.getMaximum (.range temporal field))))

(defn- on-first-of-next ^Temporal [temporal field ^TemporalUnit unit] (.plus (on-first temporal field) 1 unit))

(defn- days-to ^long [^long distance ^long direction ^long least]
  (* direction (+ least (Math/floorMod (- (* direction distance) least) 7))))

(defn- to-weekday
  "Moves in the direction 1 or -1, by at least `least` days. A LocalDate is spared the calls through interfaces."
  [temporal ^long weekday ^long direction ^long least]
  (if (instance? LocalDate temporal)
    (let [^LocalDate date temporal]
      (.plusDays date (days-to (- weekday (.getValue (.getDayOfWeek date))) direction least)))
    (let [^Temporal temporal temporal]
      (.plus temporal (days-to (- weekday (.get temporal ChronoField/DAY_OF_WEEK)) direction least) ChronoUnit/DAYS))))

(defn- seeking [^DayOfWeek day ^long direction ^long least]
  (let [weekday (.getValue day)]
    (adjuster [temporal] (to-weekday temporal weekday direction least))))

(defclass ^:final java.time.temporal.TemporalAdjusters []
  (^:private new [_])
  (^:static ^TemporalAdjuster ofDateAdjuster [^UnaryOperator change]
    (Objects/requireNonNull change)
    (adjuster [temporal] (.with temporal ^LocalDate (.apply change (LocalDate/from temporal)))))

  (^:static ^TemporalAdjuster firstDayOfMonth [] (adjuster [temporal] (on-first temporal ChronoField/DAY_OF_MONTH)))
  (^:static ^TemporalAdjuster firstDayOfYear [] (adjuster [temporal] (on-first temporal ChronoField/DAY_OF_YEAR)))
  (^:static ^TemporalAdjuster lastDayOfMonth [] (adjuster [temporal] (on-last temporal ChronoField/DAY_OF_MONTH)))
  (^:static ^TemporalAdjuster lastDayOfYear [] (adjuster [temporal] (on-last temporal ChronoField/DAY_OF_YEAR)))
  (^:static ^TemporalAdjuster firstDayOfNextMonth []
    (adjuster [temporal] (on-first-of-next temporal ChronoField/DAY_OF_MONTH ChronoUnit/MONTHS)))
  (^:static ^TemporalAdjuster firstDayOfNextYear []
    (adjuster [temporal] (on-first-of-next temporal ChronoField/DAY_OF_YEAR ChronoUnit/YEARS)))

  (^:static ^TemporalAdjuster next [^DayOfWeek day] (seeking day 1 1))
  (^:static ^TemporalAdjuster nextOrSame [^DayOfWeek day] (seeking day 1 0))
  (^:static ^TemporalAdjuster previous [^DayOfWeek day] (seeking day -1 1))
  (^:static ^TemporalAdjuster previousOrSame [^DayOfWeek day] (seeking day -1 0))

  (^:static ^TemporalAdjuster firstInMonth [^DayOfWeek day] (TemporalAdjusters/dayOfWeekInMonth 1 day))
  (^:static ^TemporalAdjuster lastInMonth [^DayOfWeek day] (TemporalAdjusters/dayOfWeekInMonth -1 day))
  (^:static ^TemporalAdjuster dayOfWeekInMonth [^int ordinal ^DayOfWeek day]
    (let [weekday (.getValue day)]
      (adjuster [temporal]
        (if (neg? ordinal)
          (to-weekday (on-last temporal ChronoField/DAY_OF_MONTH) weekday -1 (* 7 (- -1 ordinal)))
          (to-weekday (on-first temporal ChronoField/DAY_OF_MONTH) weekday 1 (* 7 (dec ordinal))))))))
