(ns java.lang.reflect.type
  (:require [kiln.class :refer [extend-class]]))

(extend-class java.lang.reflect.Type
  (^String getTypeName [this] (if (class? this) (.getTypeName ^Class this) (str this))))
