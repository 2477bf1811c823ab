(ns java.sql.statement
  (:require [kiln.class :refer [extend-class]]))

(defn not-implemented [method]
  (throw (UnsupportedOperationException. (str method " not implemented"))))

(extend-class java.sql.Statement
  (def ^int CLOSE_CURRENT_RESULT 1)
  (def ^int KEEP_CURRENT_RESULT 2)
  (def ^int CLOSE_ALL_RESULTS 3)
  (def ^int SUCCESS_NO_INFO -2)
  (def ^int EXECUTE_FAILED -3)
  (def ^int RETURN_GENERATED_KEYS 1)
  (def ^int NO_GENERATED_KEYS 2)
  (^long getLargeMaxRows [_] 0)
  (^void setLargeMaxRows [_ ^long _] (not-implemented "setLargeMaxRows"))
  (^long getLargeUpdateCount [_] (not-implemented "getLargeUpdateCount"))
  (^longs executeLargeBatch [_] (not-implemented "executeLargeBatch"))
  (^long executeLargeUpdate [_ ^String _] (not-implemented "executeLargeUpdate"))
  (^long executeLargeUpdate [_ ^String _ ^int _] (not-implemented "executeLargeUpdate"))
  (^String enquoteLiteral [_ ^String text] (str \' (.replace text "'" "''") \'))
  (^String enquoteNCharLiteral [_ ^String text] (str "N'" (.replace text "'" "''") \')))
