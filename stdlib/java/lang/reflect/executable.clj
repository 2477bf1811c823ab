(ns java.lang.reflect.executable
  "The generic types and the parameters of methods and constructors."
  (:require [java.lang.reflect.generics :as generics]
            [java.lang.reflect.parameter :refer [parameter-annotations parameters-of]]
            [kiln.class :refer [extend-class]])
  (:import (java.lang.annotation Annotation)
           (java.lang.reflect Executable Parameter Type TypeVariable)))

(extend-class Executable
  (^TypeVariable/1 getTypeParameters [this] (generics/type-parameters this))
  (^Type/1 getGenericParameterTypes [this] (generics/declared-types this :parameters (.getParameterTypes this)))
  (^Type/1 getGenericExceptionTypes [this] (generics/declared-types this :throws (.getExceptionTypes this)))
  (^Annotation/2 getParameterAnnotations [this]
    (into-array Annotation/1 (map #(parameter-annotations this %) (range (.getParameterCount this)))))
  (^Parameter/1 getParameters [this] (parameters-of this)))
