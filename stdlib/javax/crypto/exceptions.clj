(ns javax.crypto.exceptions
  (:require [kiln.class :refer [defexception]])
  (:import (java.security GeneralSecurityException)))

(defexception javax.crypto.BadPaddingException GeneralSecurityException [] [String])
(defexception javax.crypto.AEADBadTagException BadPaddingException [] [String])
(defexception javax.crypto.IllegalBlockSizeException GeneralSecurityException [] [String])
(defexception javax.crypto.NoSuchPaddingException GeneralSecurityException [] [String])
(defexception javax.crypto.ShortBufferException GeneralSecurityException [] [String])
