(ns java.util.function.consumer
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Objects)
           (java.util.function Consumer)))

(extend-class Consumer
  (^Consumer andThen [this ^Consumer after]
    (Objects/requireNonNull after)
    (reify Consumer (accept [_ x] (.accept this x) (.accept after x)))))
