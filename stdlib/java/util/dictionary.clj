(ns java.util.dictionary
  (:require [kiln.class :refer [defclass]])
  (:import (java.util Enumeration)))

(defclass ^:abstract java.util.Dictionary []
  (^:abstract ^int size [_])
  (^:abstract ^boolean isEmpty [_])
  (^:abstract ^Enumeration keys [_])
  (^:abstract ^Enumeration elements [_])
  (^:abstract get [_ k])
  (^:abstract put [_ k v])
  (^:abstract remove [_ k]))
