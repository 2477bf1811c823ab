(ns java.util.event-object
  (:require [kiln.class :refer [defclass]]))

(defclass java.util.EventObject [^:unsynchronized-mutable source]
  java.io.Serializable
  (new [_ source] (when (nil? source) (throw (IllegalArgumentException. "null source"))))
  (getSource [_] source)
  (toString [this] (str (.getName (.getClass this)) "[source=" source "]")))
