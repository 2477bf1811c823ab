(ns java.util.spliterator
  "The constants and default methods of Spliterator and its primitive kinds."
  (:require [java.util.function.templates :refer [for-kinds]]
            [kiln.class :refer [extend-class]])
  (:import (java.util Comparator Objects Spliterator Spliterator$OfDouble Spliterator$OfInt Spliterator$OfLong)
           (java.util.function Consumer DoubleConsumer IntConsumer LongConsumer)))

(extend-class Spliterator
  (def ^int DISTINCT 0x1)
  (def ^int SORTED 0x4)
  (def ^int ORDERED 0x10)
  (def ^int SIZED 0x40)
  (def ^int NONNULL 0x100)
  (def ^int IMMUTABLE 0x400)
  (def ^int CONCURRENT 0x1000)
  (def ^int SUBSIZED 0x4000)

  (^void forEachRemaining [this ^Consumer action] (while (.tryAdvance this action)))
  (^Comparator getComparator [_] (throw (IllegalStateException.)))
  (^boolean hasCharacteristics [this ^int wanted] (== wanted (bit-and wanted (.characteristics this))))
  (^long getExactSizeIfKnown [this] (if (.hasCharacteristics this Spliterator/SIZED) (.estimateSize this) -1)))

(for-kinds [Int Long Double]
  (defn xxx-consumer ^XxxConsumer [^Consumer action]
    (if (instance? XxxConsumer (Objects/requireNonNull action))
      action
      (reify XxxConsumer (accept [_ x] (.accept action (xxx x))))))

  (extend-class Spliterator$OfXxx
    (^boolean tryAdvance [this ^Consumer action] (.tryAdvance this (xxx-consumer action)))
    (^void forEachRemaining [this ^XxxConsumer action] (while (.tryAdvance this action)))))
