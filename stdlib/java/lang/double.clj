(ns java.lang.double
  "The members of Double that are not in C++."
  (:require [kiln.class :refer [extend-class]]))

(extend-class Double
  (def ^int PRECISION 53))
