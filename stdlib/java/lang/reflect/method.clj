(ns java.lang.reflect.method
  "The members of Method that are not in C++."
  (:require [java.lang.reflect.annotations :refer [element-value]]
            [java.lang.reflect.generics :as generics]
            [java.lang.reflect.nesting :as nesting]
            [kiln.class :refer [extend-class]])
  (:import (java.lang.reflect Method Type)))

(extend-class Method
  (^Type getGenericReturnType [this] (or (generics/declared-type this this) (.getReturnType this)))
  (getDefaultValue [this] (some->> (:default (nesting/details this)) (element-value (.getReturnType this)))))
