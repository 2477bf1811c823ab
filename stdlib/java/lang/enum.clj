(ns java.lang.enum
  (:require [kiln.class :refer [defclass]]))

;; What the enums of `defenum` inherit.
(defclass ^:abstract java.lang.Enum [^String label ^int position]
  (new [_ ^String label ^int position])
  (^String name [_] label)
  (^int ordinal [_] position)
  (toString [_] label)
  (^int compareTo [this ^Enum other]
    (- position (.ordinal ^Enum (cast (class this) other)))))
