(ns java.lang.number
  "What a Number that is written in Clojure inherits."
  (:require [kiln.class :refer [defclass]]))

(defclass ^:abstract java.lang.Number []
  (^:abstract ^int intValue [_])
  (^:abstract ^long longValue [_])
  (^:abstract ^float floatValue [_])
  (^:abstract ^double doubleValue [_])
  (^byte byteValue [this] (unchecked-byte (.intValue this)))
  (^short shortValue [this] (unchecked-short (.intValue this))))
