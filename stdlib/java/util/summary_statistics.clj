(ns java.util.summary-statistics
  "The count, sum and extremes of ints, longs and doubles."
  (:require [kiln.class :refer [defclass]])
  (:import (java.math RoundingMode)
           (java.util.function DoubleConsumer IntConsumer LongConsumer)))

(defn- check-state [^long total least greatest]
  (when (neg? total) (throw (IllegalArgumentException. "Negative count value")))
  (when (and (pos? total) (> least greatest)) (throw (IllegalArgumentException. "Minimum greater than maximum"))))

(defn- shown
  "As `format` shows it with %d or %f. That would link the whole formatter into every program with a stream."
  [x]
  (if (and (float? x) (Double/isFinite x))
    (str (when (neg? (Math/copySign 1.0 (double x))) "-")
         (.toPlainString (.setScale (BigDecimal/valueOf (Math/abs (double x))) 6 RoundingMode/HALF_UP)))
    (str x)))

(defn- described [statistics total sum least average greatest]
  (str (.getSimpleName (class statistics)) "{count=" total ", sum=" (shown sum) ", min=" (shown least)
       ", average=" (shown average) ", max=" (shown greatest) "}"))

(defmacro ^:private defintegral [class-name primitive box & members]
  (let [typed #(vary-meta % assoc :tag primitive)
        mutable #(vary-meta % assoc :unsynchronized-mutable true)
        [least greatest low high x] (map typed '[least greatest low high x])
        other (with-meta 'other {:tag class-name})]
    (concat
      ['defclass class-name (mapv mutable ['^long total '^long sum least greatest])]
      [`(~'new [_#] (set! ~'least (. ~box ~'MAX_VALUE)) (set! ~'greatest (. ~box ~'MIN_VALUE)))
       `(~'new [this# ~'^long n ~low ~high ~'^long amount]
         (~'this/new)
         (check-state ~'n ~'low ~'high)
         (when (pos? ~'n) (.include this# ~'n ~'amount ~'low ~'high)))
       `(~'^void accept [this# ~x] (.include this# 1 ~'x ~'x ~'x))
       `(~'^void combine [this# ~other]
         (.include this# (.-total ~other) (.-sum ~other) (.-least ~other) (.-greatest ~other)))
       `(~(typed 'getMin) [_#] ~'least)
       `(~(typed 'getMax) [_#] ~'greatest)
       `(~'^:private ^void include [_# ~'^long n ~'^long amount ~'^long low ~'^long high]
         ~@'[(set! total (+ total n)) (set! sum (unchecked-add sum amount))]
         (set! ~'least (~primitive (min ~'least ~'low)))
         (set! ~'greatest (~primitive (max ~'greatest ~'high))))]
      '[(^long getCount [_] total)
        (^long getSum [_] sum)
        (^double getAverage [_] (if (pos? total) (/ (double sum) total) 0.0))
        (toString [this] (described this total sum least (.getAverage this) greatest))]
      members)))

(defintegral java.util.IntSummaryStatistics int Integer IntConsumer)

(defintegral java.util.LongSummaryStatistics long Long LongConsumer IntConsumer
  (^void accept [this ^int x] (.accept this (long x))))

;; Kahan's summation: `excess` is what rounding has added to `sum`. It makes NaN of an infinite sum, so the plain sum
;; is kept too.
(defclass java.util.DoubleSummaryStatistics
  [^:unsynchronized-mutable ^long total ^:unsynchronized-mutable ^double sum ^:unsynchronized-mutable ^double excess
   ^:unsynchronized-mutable ^double plain-sum ^:unsynchronized-mutable ^double least
   ^:unsynchronized-mutable ^double greatest]
  DoubleConsumer
  (new [_] (set! least ##Inf) (set! greatest ##-Inf))
  (new [this ^long n ^double low ^double high ^double amount]
    (this/new)
    (check-state n low high)
    (when (pos? n)
      (when (< 0 (count (filter NaN? [low high amount])) 3)
        (throw (IllegalArgumentException. "Some, not all, of the minimum, maximum, or sum is NaN")))
      (.include this n amount low high)
      (set! sum amount)))

  (^void accept [this ^double x] (.include this 1 x x x) (.addToSum this x))
  (^void combine [this ^DoubleSummaryStatistics other]
    (.include this (.-total other) (.-plain-sum other) (.-least other) (.-greatest other))
    (.addToSum this (.-sum other))
    (.addToSum this (- (.-excess other))))
  (^:private ^void include [_ ^long n ^double amount ^double low ^double high]
    (set! total (+ total n))
    (set! plain-sum (+ plain-sum amount))
    (set! least (Math/min least low))
    (set! greatest (Math/max greatest high)))
  (^:private ^void addToSum [_ ^double x]
    (let [corrected (- x excess), rounded (+ sum corrected)]
      (set! excess (- (- rounded sum) corrected))
      (set! sum rounded)))

  (^long getCount [_] total)
  (^double getMin [_] least)
  (^double getMax [_] greatest)
  (^double getSum [_]
    (let [corrected (- sum excess)]
      (if (and (Double/isNaN corrected) (Double/isInfinite plain-sum)) plain-sum corrected)))
  (^double getAverage [this] (if (pos? total) (/ (.getSum this) total) 0.0))
  (toString [this] (described this total (.getSum this) least (.getAverage this) greatest)))
