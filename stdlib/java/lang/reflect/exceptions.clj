(ns java.lang.reflect.exceptions
  "The exceptions of java.lang.reflect that the runtime does not throw itself."
  (:require [kiln.class :refer [defclass defexception]]))

(defexception java.lang.reflect.InaccessibleObjectException RuntimeException [] [String])

(defexception java.lang.reflect.GenericSignatureFormatError ClassFormatError [] [String])
(defexception java.lang.reflect.MalformedParameterizedTypeException RuntimeException [] [String])
(defexception java.lang.reflect.MalformedParametersException RuntimeException [] [String])

(defclass java.lang.reflect.UndeclaredThrowableException [] :extends RuntimeException
  (new [_ ^Throwable cause] (this/new cause nil))
  (new [_ ^Throwable cause ^String message] (super/new message cause))
  (^Throwable getUndeclaredThrowable [this] (.getCause this)))
