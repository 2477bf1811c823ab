(ns java.sql.exceptions
  (:require [kiln.class :refer [defclass]])
  (:import (java.util Iterator)))

(defmacro ^:private define-exception
  "A defclass with the constructors that JDBC's exceptions share. They call one of four parameters."
  [name fields superclass & specs]
  `(defclass ~name ~fields :extends ~superclass
     ~@'((new [_] (this/new nil nil 0 nil))
         (new [_ ^String reason] (this/new reason nil 0 nil))
         (new [_ ^Throwable cause] (this/new (when cause (.toString cause)) nil 0 cause))
         (new [_ ^String reason ^String state] (this/new reason state 0 nil))
         (new [_ ^String reason ^Throwable cause] (this/new reason nil 0 cause))
         (new [_ ^String reason ^String state ^int code] (this/new reason state code nil))
         (new [_ ^String reason ^String state ^Throwable cause] (this/new reason state 0 cause)))
     ~@specs))

(defmacro ^:private define-subclass [name superclass & specs]
  `(define-exception ~name [] ~superclass
     ~'(new [_ ^String reason ^String state ^int code ^Throwable cause] (super/new reason state code cause))
     ~@specs))

(define-exception java.sql.SQLException [^String state ^int code ^:volatile-mutable following] Exception
  Iterable
  (new [_ ^String reason ^String state ^int code ^Throwable cause] (super/new reason cause))
  (^String getSQLState [_] state)
  (^int getErrorCode [_] code)
  (^SQLException getNextException [_] following)
  (^void setNextException [this ^SQLException added]
    (when-let [^SQLException later (locking this (or following (do (set! following added) nil)))]
      (.setNextException later added)))
  (^Iterator iterator [this]
    (let [chain (fn [step start] (take-while some? (iterate step start)))]
      (.iterator ^Iterable (mapcat #(chain ex-cause %) (chain #(.getNextException ^SQLException %) this))))))

(define-subclass java.sql.SQLWarning SQLException
  (^SQLWarning getNextWarning [this] (.getNextException this))
  (^void setNextWarning [this ^SQLWarning warning] (.setNextException this warning)))

(define-subclass java.sql.SQLRecoverableException SQLException)
(define-subclass java.sql.SQLTransientException SQLException)
(define-subclass java.sql.SQLTimeoutException SQLTransientException)
(define-subclass java.sql.SQLTransactionRollbackException SQLTransientException)
(define-subclass java.sql.SQLTransientConnectionException SQLTransientException)
(define-subclass java.sql.SQLNonTransientException SQLException)
(define-subclass java.sql.SQLDataException SQLNonTransientException)
(define-subclass java.sql.SQLFeatureNotSupportedException SQLNonTransientException)
(define-subclass java.sql.SQLIntegrityConstraintViolationException SQLNonTransientException)
(define-subclass java.sql.SQLInvalidAuthorizationSpecException SQLNonTransientException)
(define-subclass java.sql.SQLNonTransientConnectionException SQLNonTransientException)
(define-subclass java.sql.SQLSyntaxErrorException SQLNonTransientException)

(defclass java.sql.BatchUpdateException [counts] :extends SQLException
  (new [_ ^String reason ^String state ^int code ^longs updates ^Throwable cause]
    (super/new reason state code cause)
    (set! counts (when updates (into [] updates))))
  (new [_ ^String reason ^String state ^int code ^ints updates ^Throwable cause]
    (super/new reason state code cause)
    (set! counts (when updates (into [] updates))))
  (new [_ ^String reason ^String state ^int code ^ints updates] (this/new reason state code updates nil))
  (new [_ ^String reason ^String state ^ints updates ^Throwable cause] (this/new reason state 0 updates cause))
  (new [_ ^String reason ^String state ^ints updates] (this/new reason state 0 updates nil))
  (new [_ ^String reason ^ints updates ^Throwable cause] (this/new reason nil 0 updates cause))
  (new [_ ^String reason ^ints updates] (this/new reason nil 0 updates nil))
  (new [_ ^ints updates ^Throwable cause] (this/new (some-> cause str) nil 0 updates cause))
  (new [_ ^ints updates] (this/new nil nil 0 updates nil))
  (new [_ ^Throwable cause] (super/new cause))
  (new [_])
  (^ints getUpdateCounts [_] (when counts (int-array (map unchecked-int counts))))
  (^longs getLargeUpdateCounts [_] (when counts (long-array counts))))
