(ns java.lang.long
  "The members of Long that are not in C++."
  (:require [kiln.class :refer [extend-class]]))

(extend-class Long
  (^:static ^Long getLong [^String property ^Long fallback] (or (Long/getLong property) fallback)))
