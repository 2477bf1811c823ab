(ns javax.security.auth.exceptions
  (:require [kiln.class :refer [defexception]]))

(defexception javax.security.auth.DestroyFailedException Exception [] [String])
