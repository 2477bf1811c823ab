(ns java.sql.parameter-meta-data
  (:require [kiln.class :refer [extend-class]]))

(extend-class java.sql.ParameterMetaData
  (def ^int parameterNoNulls 0)
  (def ^int parameterNullable 1)
  (def ^int parameterNullableUnknown 2)
  (def ^int parameterModeUnknown 0)
  (def ^int parameterModeIn 1)
  (def ^int parameterModeInOut 2)
  (def ^int parameterModeOut 4))
