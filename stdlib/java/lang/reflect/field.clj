(ns java.lang.reflect.field
  "The typed getters and setters of Field, and its generic type."
  (:require [java.lang.reflect.generics :as generics]
            [java.lang.reflect.primitives :refer [hinted kinds widened]]
            [kiln.class :refer [extend-class]])
  (:import (java.lang.reflect Field Type)))

(defmacro ^:private extend-field []
  `(extend-class Field
     ~@(for [[suffix tag make] kinds]
         `(~(hinted (str "get" suffix) tag) [field# owner#]
           (widened (.get field# owner#) (.getType field#) (~make 1))))
     ~@(for [[suffix tag] kinds]
         `(~(hinted (str "set" suffix) 'void) [field# owner# ~(hinted "value" tag)]
           (when-not (.isPrimitive (.getType field#)) (throw (IllegalArgumentException. "argument type mismatch")))
           (.set field# owner# ~'value)))))

(extend-field)

(extend-class Field
  (^Type getGenericType [this] (or (generics/declared-type this (.getDeclaringClass this)) (.getType this))))
