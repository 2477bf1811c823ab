(ns java.util.function.bi-function
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Objects)
           (java.util.function BiFunction Function)))

(extend-class BiFunction
  (^BiFunction andThen [this ^Function after]
    (Objects/requireNonNull after)
    (reify BiFunction (apply [_ x y] (.apply after (.apply this x y))))))
