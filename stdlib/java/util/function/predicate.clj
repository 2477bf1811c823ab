(ns java.util.function.predicate
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Objects)
           (java.util.function Predicate)))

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
