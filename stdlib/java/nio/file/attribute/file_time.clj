(ns java.nio.file.attribute.file-time
  "The time stamp of a file."
  (:require [kiln.class :refer [defclass]])
  (:import (java.time Instant)
           (java.util Objects)
           (java.util.concurrent TimeUnit)))

(def ^:private ^:const first-second -31557014167219200)
(def ^:private ^:const last-second 31556889864403199)

(defn- instant-at
  "The nearest that an Instant can hold."
  ^Instant [^long amount ^TimeUnit unit]
  (let [per-second (.convert unit 1 TimeUnit/SECONDS)
        seconds (if (> per-second 1) (Math/floorDiv amount per-second) (.toSeconds unit amount))
        nanos (if (> per-second 1) (.toNanos unit (Math/floorMod amount per-second)) 0)]
    (cond (<= seconds first-second) Instant/MIN
          (>= seconds last-second) Instant/MAX
          :else (Instant/ofEpochSecond seconds nanos))))

(defn- amount-at
  "The nearest that a long can hold."
  ^long [^Instant instant ^TimeUnit unit]
  (let [whole (.convert unit (.getEpochSecond instant) TimeUnit/SECONDS)
        part (.convert unit (.getNano instant) TimeUnit/NANOSECONDS)]
    (cond (== whole Long/MIN_VALUE) whole
          (> whole (- Long/MAX_VALUE part)) Long/MAX_VALUE
          :else (+ whole part))))

(defn- describe
  "Unlike an Instant's text, this has no plus sign, no year zero, and no zeros at the end of the fraction."
  [^Instant instant]
  (let [text (.toString (Instant/ofEpochSecond (.getEpochSecond instant)))
        year-end (.indexOf text "-" 1)
        year (Long/parseLong (.substring text 0 year-end))
        digits (str (if (pos? year) year (- 1 year)))
        fraction (loop [nanos (+ 1000000000 (.getNano instant))]
                   (if (zero? (rem nanos 10)) (recur (quot nanos 10)) (subs (str nanos) 1)))]
    (str (when-not (pos? year) "-") (subs "0000" (min 4 (count digits))) digits
         (.substring text year-end (dec (.length text))) (when (seq fraction) ".") fraction "Z")))

;; It is either an amount of a unit since the epoch, which can lie beyond all Instants, or else an Instant.
(defclass ^:final java.nio.file.attribute.FileTime [^long amount ^TimeUnit unit ^Instant instant]
  Comparable
  (^:private new [_ ^long amount ^TimeUnit unit ^Instant instant])
  (^:static ^FileTime from [^long amount ^TimeUnit unit] (FileTime. amount (Objects/requireNonNull unit "unit") nil))
  (^:static ^FileTime from [^Instant instant] (FileTime. 0 nil (Objects/requireNonNull instant "instant")))
  (^:static ^FileTime fromMillis [^long millis] (FileTime. millis TimeUnit/MILLISECONDS nil))

  (^long to [_ ^TimeUnit wanted] (if unit (.convert wanted amount unit) (amount-at instant wanted)))
  (^long toMillis [this] (.to this TimeUnit/MILLISECONDS))
  (^Instant toInstant [_] (or instant (instant-at amount unit)))

  (^int compareTo [this ^FileTime other]
    (if (and unit (identical? unit (.-unit other)))
      (Long/compare amount (.-amount other))
      (let [at (.toInstant this)
            order (.compareTo at (.toInstant other))]
        (if (and (zero? order) (not (< first-second (.getEpochSecond at) last-second)))
          (Long/compare (.to this TimeUnit/DAYS) (.to other TimeUnit/DAYS))
          (Integer/signum order)))))
  (equals [this other] (and (instance? FileTime other) (zero? (.compareTo this ^FileTime other))))
  (hashCode [this] (.hashCode (.toInstant this)))
  (toString [this] (describe (.toInstant this))))
