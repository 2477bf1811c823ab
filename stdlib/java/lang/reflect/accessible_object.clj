(ns java.lang.reflect.accessible-object
  (:require [kiln.class :refer [extend-class]])
  (:import (java.lang.reflect AccessibleObject)))

(extend-class AccessibleObject
  (^:static ^void setAccessible [^AccessibleObject/1 members ^boolean wanted]
    (run! #(.setAccessible ^AccessibleObject % wanted) members)))
