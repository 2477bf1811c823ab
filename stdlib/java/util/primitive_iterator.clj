(ns java.util.primitive-iterator
  "The default methods of the iterators over ints, longs and doubles."
  (:require [java.util.function.templates :refer [for-kinds]]
            [kiln.class :refer [extend-class]])
  (:import (java.util Objects PrimitiveIterator$OfDouble PrimitiveIterator$OfInt PrimitiveIterator$OfLong)
           (java.util.function DoubleConsumer IntConsumer LongConsumer)))

(for-kinds [Int Long Double]
  (extend-class PrimitiveIterator$OfXxx
    (^void forEachRemaining [this ^XxxConsumer action]
      (Objects/requireNonNull action)
      (while (.hasNext this) (.accept action (.nextXxx this))))))
