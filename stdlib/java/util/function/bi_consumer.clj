(ns java.util.function.bi-consumer
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Objects)
           (java.util.function BiConsumer)))

(extend-class BiConsumer
  (^BiConsumer andThen [this ^BiConsumer after]
    (Objects/requireNonNull after)
    (reify BiConsumer (accept [_ x y] (.accept this x y) (.accept after x y)))))
