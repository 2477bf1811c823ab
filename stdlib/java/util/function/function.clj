(ns java.util.function.function
  (:require [java.util.function.templates :refer [for-kinds]]
            [kiln.class :refer [extend-class]])
  (:import (java.util Objects)
           (java.util.function DoubleUnaryOperator Function IntUnaryOperator LongUnaryOperator)))

(extend-class Function
  (^:static ^Function identity [] (reify Function (apply [_ x] x)))
  (^Function andThen [this ^Function after]
    (Objects/requireNonNull after)
    (reify Function (apply [_ x] (.apply after (.apply this x)))))
  (^Function compose [this ^Function before]
    (Objects/requireNonNull before)
    (reify Function (apply [_ x] (.apply this (.apply before x))))))

;; A call of a method with one of these names loads this file.
(for-kinds [Int Long Double]
  (extend-class XxxUnaryOperator
    (^:static ^XxxUnaryOperator identity [] (reify XxxUnaryOperator (applyAsXxx [_ x] x)))
    (^XxxUnaryOperator andThen [this ^XxxUnaryOperator after]
      (Objects/requireNonNull after)
      (reify XxxUnaryOperator (applyAsXxx [_ x] (.applyAsXxx after (.applyAsXxx this x)))))
    (^XxxUnaryOperator compose [this ^XxxUnaryOperator before] (.andThen before this))))
