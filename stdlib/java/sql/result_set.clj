(ns java.sql.result-set
  (:require [kiln.class :refer [extend-class]]))

(extend-class java.sql.ResultSet
  (def ^int FETCH_FORWARD 1000)
  (def ^int FETCH_REVERSE 1001)
  (def ^int FETCH_UNKNOWN 1002)
  (def ^int TYPE_FORWARD_ONLY 1003)
  (def ^int TYPE_SCROLL_INSENSITIVE 1004)
  (def ^int TYPE_SCROLL_SENSITIVE 1005)
  (def ^int CONCUR_READ_ONLY 1007)
  (def ^int CONCUR_UPDATABLE 1008)
  (def ^int HOLD_CURSORS_OVER_COMMIT 1)
  (def ^int CLOSE_CURSORS_AT_COMMIT 2))
