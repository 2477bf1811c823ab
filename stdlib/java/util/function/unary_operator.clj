(ns java.util.function.unary-operator
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util.function UnaryOperator)))

(extend-class UnaryOperator
  (^:static ^UnaryOperator identity [] (reify UnaryOperator (apply [_ x] x))))
