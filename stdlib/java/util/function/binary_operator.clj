(ns java.util.function.binary-operator
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util Comparator Objects)
           (java.util.function BinaryOperator)))

(extend-class BinaryOperator
  (^:static ^BinaryOperator minBy [^Comparator order]
    (Objects/requireNonNull order)
    (reify BinaryOperator (apply [_ x y] (if (pos? (.compare order x y)) y x))))
  (^:static ^BinaryOperator maxBy [^Comparator order]
    (Objects/requireNonNull order)
    (reify BinaryOperator (apply [_ x y] (if (neg? (.compare order x y)) y x)))))
