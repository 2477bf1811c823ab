(ns java.lang.annotation.exceptions
  (:require [kiln.class :refer [defclass defexception]]))

(defexception java.lang.annotation.AnnotationFormatError Error [String] [Throwable] [String Throwable])

(defclass java.lang.annotation.IncompleteAnnotationException [^Class annotation ^String element]
  :extends RuntimeException
  (new [_ ^Class annotation ^String element] (super/new (str (.getName annotation) " missing element " element)))
  (^Class annotationType [_] annotation)
  (^String elementName [_] element))
