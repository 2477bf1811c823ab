(ns java.time.clock
  (:require [kiln.class :refer [defclass defclasses]])
  (:import (java.time Duration Instant InstantSource ZoneId ZoneOffset)
           (java.util Objects)))

(defn- hash-of-both ^long [a b] (bit-xor (Objects/hashCode a) (Objects/hashCode b)))

(defn- check-tick ^long [^Duration tick]
  (when (.isNegative tick) (throw (IllegalArgumentException. "Tick duration must not be negative")))
  (let [nanos (.toNanos tick)]
    (when-not (or (zero? (rem nanos 1000000)) (zero? (rem 1000000000 nanos)))
      (throw (IllegalArgumentException. "Invalid tick duration")))
    nanos))

(defclasses
  (defclass ^:abstract java.time.Clock []
    InstantSource
    (new [_])
    (^:abstract ^ZoneId getZone [_])
    (^:abstract ^Clock withZone [_ ^ZoneId zone])
    (^:abstract ^Instant instant [_])
    (^long millis [this] (.toEpochMilli (.instant this)))

    (^:static ^Clock system [^ZoneId zone] (Clock$SystemClock. (Objects/requireNonNull zone)))
    (^:static ^Clock systemUTC [] (Clock/system ZoneOffset/UTC))
    (^:static ^Clock systemDefaultZone [] (Clock/system (ZoneId/systemDefault)))
    (^:static ^Clock fixed [^Instant time ^ZoneId zone]
      (Clock$FixedClock. (Objects/requireNonNull time) (Objects/requireNonNull zone)))
    (^:static ^Clock offset [^Clock base ^Duration shift]
      (Objects/requireNonNull base)
      (if (.isZero shift) base (Clock$OffsetClock. base shift)))
    (^:static ^Clock tick [^Clock base ^Duration tick]
      (Objects/requireNonNull base)
      (let [nanos (check-tick tick)]
        (if (<= nanos 1) base (Clock$TickClock. base nanos))))
    (^:static ^Clock tickMillis [^ZoneId zone] (Clock/tick (Clock/system zone) (Duration/ofMillis 1)))
    (^:static ^Clock tickSeconds [^ZoneId zone] (Clock/tick (Clock/system zone) (Duration/ofSeconds 1)))
    (^:static ^Clock tickMinutes [^ZoneId zone] (Clock/tick (Clock/system zone) (Duration/ofMinutes 1))))

  (defclass ^:final java.time.Clock$SystemClock [^ZoneId zone] :extends Clock
    (^:private new [_ ^ZoneId zone])
    (getZone [_] zone)
    (withZone [_ other] (Clock/system other))
    (instant [_] (Instant/now))
    (equals [_ other] (and (instance? Clock$SystemClock other) (= zone (.getZone ^Clock other))))
    (hashCode [_] (unchecked-int (inc (.hashCode zone))))
    (toString [_] (str "SystemClock[" zone "]")))

  (defclass ^:final java.time.Clock$FixedClock [^Instant time ^ZoneId zone] :extends Clock
    (^:private new [_ ^Instant time ^ZoneId zone])
    (getZone [_] zone)
    (withZone [_ other] (Clock/fixed time other))
    (instant [_] time)
    (equals [_ other]
      (and (instance? Clock$FixedClock other) (= time (.instant ^Clock other)) (= zone (.getZone ^Clock other))))
    (hashCode [_] (hash-of-both time zone))
    (toString [_] (str "FixedClock[" time "," zone "]")))

  (defclass ^:final java.time.Clock$OffsetClock [^Clock base ^Duration shift] :extends Clock
    (^:private new [_ ^Clock base ^Duration shift])
    (getZone [_] (.getZone base))
    (withZone [_ zone] (Clock$OffsetClock. (.withZone base zone) shift))
    (instant [_] (.plus (.instant base) shift))
    (equals [_ other]
      (and (instance? Clock$OffsetClock other)
           (= base (.-base ^Clock$OffsetClock other)) (= shift (.-shift ^Clock$OffsetClock other))))
    (hashCode [_] (hash-of-both base shift))
    (toString [_] (str "OffsetClock[" base "," shift "]")))

  (defclass ^:final java.time.Clock$TickClock [^Clock base ^long nanos] :extends Clock
    (^:private new [_ ^Clock base ^long nanos])
    (getZone [_] (.getZone base))
    (withZone [_ zone] (Clock$TickClock. (.withZone base zone) nanos))
    (instant [_]
      (if (zero? (rem nanos 1000000))
        (let [millis (.millis base)]
          (Instant/ofEpochMilli (- millis (Math/floorMod millis (quot nanos 1000000)))))
        (let [time (.instant base)]
          (.minusNanos time (rem (.getNano time) nanos)))))
    (equals [_ other]
      (and (instance? Clock$TickClock other)
           (= base (.-base ^Clock$TickClock other)) (== nanos (.-nanos ^Clock$TickClock other))))
    (hashCode [_] (hash-of-both base nanos))
    (toString [_] (str "TickClock[" base "," (Duration/ofNanos nanos) "]"))))
