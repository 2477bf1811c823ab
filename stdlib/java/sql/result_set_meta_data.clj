(ns java.sql.result-set-meta-data
  (:require [kiln.class :refer [extend-class]]))

(extend-class java.sql.ResultSetMetaData
  (def ^int columnNoNulls 0)
  (def ^int columnNullable 1)
  (def ^int columnNullableUnknown 2))
