(ns java.sql.prepared-statement
  (:require [java.sql.statement :refer [not-implemented]]
            [kiln.class :refer [extend-class]]))

(extend-class java.sql.PreparedStatement
  (^long executeLargeUpdate [_] (not-implemented "executeLargeUpdate")))
