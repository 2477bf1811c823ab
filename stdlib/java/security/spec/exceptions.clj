(ns java.security.spec.exceptions
  (:require [kiln.class :refer [defexception]])
  (:import (java.security GeneralSecurityException)))

(defexception java.security.spec.InvalidKeySpecException GeneralSecurityException
  [] [String] [Throwable] [String Throwable])
(defexception java.security.spec.InvalidParameterSpecException GeneralSecurityException [] [String])
