(ns java.util.function.function
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Objects)
           (java.util.function Function)))

(extend-class Function
  (^:static ^Function identity [] (reify Function (apply [_ x] x)))
  (^Function andThen [this ^Function after]
    (Objects/requireNonNull after)
    (reify Function (apply [_ x] (.apply after (.apply this x)))))
  (^Function compose [this ^Function before]
    (Objects/requireNonNull before)
    (reify Function (apply [_ x] (.apply this (.apply before x))))))
