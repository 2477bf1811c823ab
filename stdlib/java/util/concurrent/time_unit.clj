(ns java.util.concurrent.time-unit
  "The members of TimeUnit that are not in C++."
  (:require [kiln.class :refer [extend-class]])
  (:import (java.time Duration)
           (java.time.temporal ChronoUnit)
           (java.util Objects)
           (java.util.concurrent TimeUnit)))

(defn- chrono-units []
  [ChronoUnit/NANOS ChronoUnit/MICROS ChronoUnit/MILLIS ChronoUnit/SECONDS ChronoUnit/MINUTES ChronoUnit/HOURS
   ChronoUnit/DAYS])

(defn- millis-rounded-up ^long [^TimeUnit unit ^long amount] (inc (quot (dec (.toNanos unit amount)) 1000000)))

(extend-class TimeUnit
  (^long convert [this ^Duration duration]
    (-> (+' (*' (.getSeconds duration) 1000000000) (.getNano duration))
        (quot (.toNanos this 1))
        (min Long/MAX_VALUE)
        (max Long/MIN_VALUE)
        (long)))
  (^ChronoUnit toChronoUnit [this] (nth (chrono-units) (.ordinal this)))
  (^:static ^TimeUnit of [^ChronoUnit unit]
    (or (get (zipmap (chrono-units) (TimeUnit/values)) (Objects/requireNonNull unit))
        (throw (IllegalArgumentException. (str "No TimeUnit equivalent for " unit)))))
  (^void timedJoin [this ^Thread thread ^long amount]
    (when (pos? amount) (.join thread (millis-rounded-up this amount))))
  (^void timedWait [this object ^long amount]
    (when (pos? amount) (.wait ^Object object (millis-rounded-up this amount)))))
