(ns java.nio.file.attribute.exceptions
  "The exception of java.nio.file.attribute."
  (:require [kiln.class :refer [defclass]]))

(defclass java.nio.file.attribute.UserPrincipalNotFoundException [^String principal] :extends java.io.IOException
  (new [_ ^String principal])
  (^String getName [_] principal))
