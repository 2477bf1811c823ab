(ns java.lang.reflect.field
  "The typed getters of Field."
  (:require [java.lang.reflect.primitives :refer [hinted kinds widened]]
            [kiln.class :refer [extend-class]])
  (:import (java.lang.reflect Field)))

(defmacro ^:private extend-field []
  `(extend-class Field
     ~@(for [[suffix tag make] kinds]
         `(~(hinted (str "get" suffix) tag) [field# owner#]
           (widened (.get field# owner#) (.getType field#) (~make 1))))))

(extend-field)
