(ns java.lang.inheritable-thread-local
  (:require [kiln.class :refer [defclass]]))

(defclass java.lang.InheritableThreadLocal []
  :extends ThreadLocal
  (new [_] (kiln.lang.ThreadLocals/letThreadsInherit))
  (childValue [_ parent-value] parent-value))
