(ns java.lang.reflect.record-component
  (:require [java.lang.reflect.annotated-element]
            [java.lang.reflect.annotations :refer [annotations]]
            [java.lang.reflect.generics :as generics]
            [java.lang.reflect.nesting :as nesting]
            [kiln.class :refer [defclass]])
  (:import (java.lang.reflect AnnotatedElement Method Type)))

(defclass ^:final java.lang.reflect.RecordComponent [^Class record details]
  AnnotatedElement
  (^:private new [_ ^Class record details])
  (^Class getDeclaringRecord [_] record)
  (^String getName [_] (:name details))
  (^Method getAccessor [this] (.getDeclaredMethod record (.getName this) (make-array Class 0)))
  (^Class getType [this] (.getReturnType (.getAccessor this)))
  (^Type getGenericType [this]
    (or (generics/declared-type (.getDeclaredField record (.getName this)) record) (.getType this)))
  (getDeclaredAnnotations [_] (annotations (:annotations details)))
  (toString [this] (str (.getTypeName (.getType this)) " " (.getName this))))

(defn components-of [^Class record]
  (into-array RecordComponent (map #(RecordComponent. record %) (:components (nesting/details record)))))
