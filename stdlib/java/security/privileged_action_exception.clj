(ns java.security.privileged-action-exception
  (:require [kiln.class :refer [defclass]]))

(defclass java.security.PrivilegedActionException [] :extends Exception
  (new [this ^Exception cause] (super/new) (.initCause this cause))
  (^Exception getException [this] (.getCause this))
  (toString [this] (str (.getName (.getClass this)) (some->> (.getCause this) (str ": ")))))
