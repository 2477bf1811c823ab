(ns java.lang.record
  (:require [kiln.class :refer [defclass]]))

;; What the records of class files inherit. Each has its own equals, hashCode and toString.
(defclass ^:abstract java.lang.Record []
  (new [_]))
