(ns java.util.function.predicate
  (:require [java.util.function.templates :refer [for-kinds]]
            [kiln.class :refer [extend-class]])
  (:import (java.util Objects)
           (java.util.function DoublePredicate IntPredicate LongPredicate Predicate)))

(extend-class Predicate
  (^:static ^Predicate isEqual [wanted] (reify Predicate (test [_ x] (Objects/equals wanted x))))
  (^:static ^Predicate not [^Predicate other]
    (Objects/requireNonNull other)
    (reify Predicate (test [_ x] (not (.test other x)))))
  (^Predicate negate [this] (Predicate/not this))
  (^Predicate and [this ^Predicate other]
    (Objects/requireNonNull other)
    (reify Predicate (test [_ x] (boolean (and (.test this x) (.test other x))))))
  (^Predicate or [this ^Predicate other]
    (Objects/requireNonNull other)
    (reify Predicate (test [_ x] (boolean (or (.test this x) (.test other x)))))))

;; A call of a method with one of these names loads this file.
(for-kinds [Int Long Double]
  (extend-class XxxPredicate
    (^XxxPredicate negate [this] (reify XxxPredicate (test [_ x] (not (.test this x)))))
    (^XxxPredicate and [this ^XxxPredicate other]
      (Objects/requireNonNull other)
      (reify XxxPredicate (test [_ x] (boolean (and (.test this x) (.test other x))))))
    (^XxxPredicate or [this ^XxxPredicate other]
      (Objects/requireNonNull other)
      (reify XxxPredicate (test [_ x] (boolean (or (.test this x) (.test other x))))))))
