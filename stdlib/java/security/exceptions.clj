(ns java.security.exceptions
  (:require [kiln.class :refer [defexception]]))

(defexception java.security.GeneralSecurityException Exception [] [String] [Throwable] [String Throwable])
(defexception java.security.DigestException GeneralSecurityException [] [String] [Throwable] [String Throwable])
(defexception java.security.InvalidAlgorithmParameterException GeneralSecurityException
  [] [String] [Throwable] [String Throwable])
(defexception java.security.KeyException GeneralSecurityException [] [String] [Throwable] [String Throwable])
(defexception java.security.InvalidKeyException KeyException [] [String] [Throwable] [String Throwable])
(defexception java.security.KeyManagementException KeyException [] [String] [Throwable] [String Throwable])
(defexception java.security.KeyStoreException GeneralSecurityException [] [String] [Throwable] [String Throwable])
(defexception java.security.NoSuchAlgorithmException GeneralSecurityException
  [] [String] [Throwable] [String Throwable])
(defexception java.security.NoSuchProviderException GeneralSecurityException [] [String])
(defexception java.security.SignatureException GeneralSecurityException [] [String] [Throwable] [String Throwable])
(defexception java.security.UnrecoverableEntryException GeneralSecurityException [] [String])
(defexception java.security.UnrecoverableKeyException UnrecoverableEntryException [] [String])

(defexception java.security.InvalidParameterException IllegalArgumentException
  [] [String] [Throwable] [String Throwable])
(defexception java.security.ProviderException RuntimeException [] [String] [Throwable] [String Throwable])
