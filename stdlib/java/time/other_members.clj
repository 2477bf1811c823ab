(ns java.time.other-members
  "The members of java.time's classes that need a Clock, or the collections of java.util."
  (:require [java.time.clock]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.time Clock Duration Instant InstantSource LocalDate LocalDateTime LocalTime MonthDay OffsetDateTime
                      OffsetTime Year YearMonth ZoneId ZoneOffset ZonedDateTime)
           (java.util Collection Collections Comparator HashMap HashSet Map Objects Set)
           (kiln.lang Zones)))

(defmacro ^:private extend-with-now [& classes]
  `(do ~@(for [class classes
               :let [clock (with-meta 'clock {:tag 'Clock})]]
           `(extend-class ~class
              (~(with-meta 'now {:static true, :tag class}) [~clock]
               (. ~class ~'from (.atZone (.instant ~clock) (.getZone ~clock))))))))

(extend-with-now LocalDate LocalDateTime LocalTime MonthDay OffsetDateTime OffsetTime Year YearMonth ZonedDateTime)

(extend-class Instant
  (^:static ^Instant now [^Clock clock] (.instant clock)))

(extend-class OffsetDateTime
  (^:static ^Comparator timeLineOrder []
    (reify Comparator
      (compare [_ a b] (.compareTo (.toInstant ^OffsetDateTime a) (.toInstant ^OffsetDateTime b))))))

(extend-class ZoneId
  (def ^Map SHORT_IDS (Collections/unmodifiableMap (HashMap. ^Map (Zones/regionsByShortId))))
  (^:static ^Set getAvailableZoneIds [] (HashSet. ^Collection (Zones/regionIds))))

(defclass ^:final SourceClock [^InstantSource source ^ZoneId zone] :extends Clock
  (getZone [_] zone)
  (withZone [_ other] (SourceClock. source (Objects/requireNonNull other)))
  (instant [_] (.instant source))
  (equals [_ other]
    (and (instance? SourceClock other) (= source (.-source ^SourceClock other)) (= zone (.getZone ^Clock other))))
  (hashCode [_] (bit-xor (.hashCode source) (.hashCode zone)))
  (toString [_] (str "SourceClock[" source "," zone "]")))

(extend-class InstantSource
  (^long millis [this] (.toEpochMilli (.instant this)))
  (^Clock withZone [this ^ZoneId zone] (SourceClock. this (Objects/requireNonNull zone)))
  (^:static ^InstantSource system [] (Clock/systemUTC))
  (^:static ^InstantSource fixed [^Instant time] (Clock/fixed time ZoneOffset/UTC))
  (^:static ^InstantSource offset [^InstantSource base ^Duration shift]
    (Clock/offset (.withZone base ZoneOffset/UTC) shift))
  (^:static ^InstantSource tick [^InstantSource base ^Duration tick] (Clock/tick (.withZone base ZoneOffset/UTC) tick)))
