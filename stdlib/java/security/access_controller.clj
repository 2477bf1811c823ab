(ns java.security.access-controller
  (:require [kiln.class :refer [defclass]])
  (:import (java.security PrivilegedAction PrivilegedExceptionAction)))

;; Since Java 24 there is no security manager, so an action simply runs.
(defclass ^:final java.security.AccessController []
  (^:private new [_])
  (^:static doPrivileged [^PrivilegedAction action] (.run action))
  (^:static doPrivileged [^PrivilegedExceptionAction action]
    (try
      (.run action)
      (catch RuntimeException unchecked (throw unchecked))
      (catch Exception checked (throw (java.security.PrivilegedActionException. checked))))))
