(ns java.lang.reflect.record-component
  (:require [java.lang.reflect.annotated-element]
            [java.lang.reflect.annotations :refer [annotations]]
            [java.lang.reflect.generics :as generics]
            [java.lang.reflect.nesting :as nesting]
            [kiln.class :refer [defclass]])
  (:import (java.lang.reflect AnnotatedElement Method Type)))

;; What needs reflection comes in delays, so that a program which only finds this class by name does not link it.
(defclass ^:final java.lang.reflect.RecordComponent [^Class record ^Method accessor generic-type own-annotations]
  AnnotatedElement
  (^:private new [_ ^Class record ^Method accessor generic-type own-annotations])
  (^Class getDeclaringRecord [_] record)
  (^String getName [_] (.getName accessor))
  (^Method getAccessor [_] accessor)
  (^Class getType [_] (.getReturnType accessor))
  (^Type getGenericType [this] (or @generic-type (.getType this)))
  (getDeclaredAnnotations [_] (aclone ^objects @own-annotations))
  (toString [this] (str (.getTypeName (.getType this)) " " (.getName this))))

(defn components-of [^Class record]
  (into-array RecordComponent
              (for [{^String component :name, written :annotations} (:components (nesting/details record))]
                (RecordComponent. record
                                  (.getDeclaredMethod record component (make-array Class 0))
                                  (delay (generics/declared-type (.getDeclaredField record component) record))
                                  (delay (annotations written))))))
