(ns java.util.comparator
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Collections Comparator Objects)
           (java.util.function Function ToDoubleFunction ToIntFunction ToLongFunction)))

(defmacro ^:private by-key
  "A comparator that gives `compare-keys` what the functional object `f` makes of each item."
  [f method & compare-keys]
  `(do (Objects/requireNonNull ~f)
       (reify Comparator
         (~'compare [_# a# b#] (~@compare-keys (. ~f ~method a#) (. ~f ~method b#))))))

(defn- compare-ints ^long [a b] (Integer/compare (int a) (int b)))
(defn- compare-longs ^long [a b] (Long/compare (long a) (long b)))
(defn- compare-doubles ^long [a b] (Double/compare (double a) (double b)))

(defn- placing-nil
  "`side` is what comparing nil with anything else gives. Without an order, all else is equal."
  [^long side ^Comparator order]
  (reify Comparator
    (compare [_ a b]
      (cond (nil? a) (if (nil? b) 0 side)
            (nil? b) (- side)
            (nil? order) 0
            :else (.compare order a b)))))

(extend-class Comparator
  (def ^:private ^Comparator NATURAL
    (reify Comparator (compare [_ a b] (.compareTo ^Comparable a (Objects/requireNonNull b)))))
  (^:static ^Comparator naturalOrder [] Comparator/NATURAL)
  (^:static ^Comparator reverseOrder [] (Collections/reverseOrder))
  (^:static ^Comparator nullsFirst [^Comparator order] (placing-nil -1 order))
  (^:static ^Comparator nullsLast [^Comparator order] (placing-nil 1 order))

  (^:static ^Comparator comparing [^Function f] (Comparator/comparing f Comparator/NATURAL))
  (^:static ^Comparator comparing [^Function f ^Comparator order]
    (Objects/requireNonNull order)
    (by-key f apply .compare order))
  (^:static ^Comparator comparingInt [^ToIntFunction f] (by-key f applyAsInt compare-ints))
  (^:static ^Comparator comparingLong [^ToLongFunction f] (by-key f applyAsLong compare-longs))
  (^:static ^Comparator comparingDouble [^ToDoubleFunction f] (by-key f applyAsDouble compare-doubles))

  (^Comparator reversed [this] (Collections/reverseOrder this))
  (^Comparator thenComparing [this ^Comparator tie-breaker]
    (Objects/requireNonNull tie-breaker)
    (reify Comparator
      (compare [_ a b]
        (let [result (.compare this a b)]
          (if (zero? result) (.compare tie-breaker a b) result)))))
  (^Comparator thenComparing [this ^Function f] (.thenComparing this (Comparator/comparing f)))
  (^Comparator thenComparing [this ^Function f ^Comparator order] (.thenComparing this (Comparator/comparing f order)))
  (^Comparator thenComparingInt [this ^ToIntFunction f] (.thenComparing this (Comparator/comparingInt f)))
  (^Comparator thenComparingLong [this ^ToLongFunction f] (.thenComparing this (Comparator/comparingLong f)))
  (^Comparator thenComparingDouble [this ^ToDoubleFunction f] (.thenComparing this (Comparator/comparingDouble f))))
