(ns java.security.cert.exceptions
  (:require [kiln.class :refer [defexception]])
  (:import (java.security GeneralSecurityException)))

(defexception java.security.cert.CertificateException GeneralSecurityException
  [] [String] [Throwable] [String Throwable])
(defexception java.security.cert.CertificateEncodingException CertificateException
  [] [String] [Throwable] [String Throwable])
(defexception java.security.cert.CertificateParsingException CertificateException
  [] [String] [Throwable] [String Throwable])
(defexception java.security.cert.CertificateExpiredException CertificateException [] [String])
(defexception java.security.cert.CertificateNotYetValidException CertificateException [] [String])
(defexception java.security.cert.CertPathBuilderException GeneralSecurityException
  [] [String] [Throwable] [String Throwable])
(defexception java.security.cert.CertPathValidatorException GeneralSecurityException
  [] [String] [Throwable] [String Throwable])
