(ns java.util.function.bi-function
  (:require [kiln.class :refer [call-functional extend-class]])
  (:import (java.util Objects)
           (java.util.function BiFunction Function)))

(extend-class BiFunction
  (^BiFunction andThen [this ^Function after]
    (Objects/requireNonNull after)
    (reify BiFunction (apply [_ x y] (call-functional after apply (.apply this x y))))))
