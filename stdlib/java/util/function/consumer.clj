(ns java.util.function.consumer
  (:require [java.util.function.templates :refer [for-kinds]]
            [kiln.class :refer [extend-class]])
  (:import (java.util Objects)
           (java.util.function Consumer DoubleConsumer IntConsumer LongConsumer)))

(extend-class Consumer
  (^Consumer andThen [this ^Consumer after]
    (Objects/requireNonNull after)
    (reify Consumer (accept [_ x] (.accept this x) (.accept after x)))))

;; A call of a method with one of these names loads this file.
(for-kinds [Int Long Double]
  (extend-class XxxConsumer
    (^XxxConsumer andThen [this ^XxxConsumer after]
      (Objects/requireNonNull after)
      (reify XxxConsumer (accept [_ x] (.accept this x) (.accept after x))))))
