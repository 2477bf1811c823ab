(ns java.lang.reflect.annotated-element
  "The annotations of classes and members. Only those from class files have any."
  (:require [java.lang.reflect.annotations :refer [annotations mark]]
            [java.lang.reflect.nesting :as nesting]
            [kiln.class :refer [extend-class]])
  (:import (java.lang.annotation Annotation)
           (java.lang.reflect AnnotatedElement)
           (java.util Objects)
           (kiln.lang ClassFiles)))

(extend-class AnnotatedElement
  (^Annotation/1 getDeclaredAnnotations [this] (annotations (:annotations (nesting/details this)))))

(defn- type-of ^Class [^Annotation annotation] (.annotationType annotation))

(defn- of-type [type all]
  (Objects/requireNonNull type)
  (some #(when (instance? type %) %) all))

(defn- with-inherited [^AnnotatedElement element]
  (let [own (vec (.getDeclaredAnnotations element))
        from-above (when (class? element) (some-> (.getSuperclass ^Class element) with-inherited))]
    (concat (for [each from-above :when (mark (type-of each) "java.lang.annotation.Inherited")
                  :when (not (of-type (type-of each) own))]
              each)
            own)))

(defn- repeated
  "An array of those of this type, with the contents of its container."
  [type all]
  (let [container (get (mark type "java.lang.annotation.Repeatable") "value")
        contents #(.invoke (.getMethod (type-of %) "value" (make-array Class 0)) % (object-array 0))]
    (into-array type (mapcat #(cond (instance? type %) [%] (= container (.getName (type-of %))) (contents %)) all))))

(extend-class AnnotatedElement
  (^Annotation/1 getAnnotations [this] (into-array Annotation (with-inherited this)))
  (^Annotation getDeclaredAnnotation [this ^Class type] (of-type type (.getDeclaredAnnotations this)))
  (^Annotation getAnnotation [this ^Class type] (of-type type (with-inherited this)))
  (^Annotation/1 getDeclaredAnnotationsByType [this ^Class type] (repeated type (.getDeclaredAnnotations this)))
  (^Annotation/1 getAnnotationsByType [this ^Class type] (repeated type (with-inherited this)))
  (^boolean isAnnotationPresent [this ^Class type]
    (boolean (or (mark this (.getName type))
                 (if (= "java.lang.FunctionalInterface" (.getName type))
                   (and (class? this) (ClassFiles/isFunctional this))
                   (.getAnnotation this type))))))
