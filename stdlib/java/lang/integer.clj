(ns java.lang.integer
  "The members of Integer that are not in C++."
  (:require [kiln.class :refer [extend-class]]))

(extend-class Integer
  (^:static ^Integer getInteger [^String property ^Integer fallback] (or (Integer/getInteger property) fallback)))
