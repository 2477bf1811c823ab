(ns java.lang.invoke.exceptions
  (:require [kiln.class :refer [defexception]]))

(defexception java.lang.invoke.WrongMethodTypeException RuntimeException [] [String])
