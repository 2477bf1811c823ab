(ns java.sql.connection
  (:require [kiln.class :refer [extend-class]]))

(extend-class java.sql.Connection
  (def ^int TRANSACTION_NONE 0)
  (def ^int TRANSACTION_READ_UNCOMMITTED 1)
  (def ^int TRANSACTION_READ_COMMITTED 2)
  (def ^int TRANSACTION_REPEATABLE_READ 4)
  (def ^int TRANSACTION_SERIALIZABLE 8)
  (^void beginRequest [_] nil)
  (^void endRequest [_] nil))
