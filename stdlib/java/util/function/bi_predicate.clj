(ns java.util.function.bi-predicate
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Objects)
           (java.util.function BiPredicate)))

(extend-class BiPredicate
  (^BiPredicate negate [this] (reify BiPredicate (test [_ x y] (not (.test this x y)))))
  (^BiPredicate and [this ^BiPredicate other]
    (Objects/requireNonNull other)
    (reify BiPredicate (test [_ x y] (boolean (and (.test this x y) (.test other x y))))))
  (^BiPredicate or [this ^BiPredicate other]
    (Objects/requireNonNull other)
    (reify BiPredicate (test [_ x y] (boolean (or (.test this x y) (.test other x y)))))))
