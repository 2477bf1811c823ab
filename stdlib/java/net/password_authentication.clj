(ns java.net.password-authentication
  (:require [kiln.class :refer [defclass]]))

(defclass ^:final java.net.PasswordAuthentication [^String user ^chars password]
  (new [_ ^String user ^chars given] (set! password (aclone given)))
  (^String getUserName [_] user)
  (^chars getPassword [_] password))
