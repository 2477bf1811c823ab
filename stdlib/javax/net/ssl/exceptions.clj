(ns javax.net.ssl.exceptions
  (:require [kiln.class :refer [defexception]]))

(defexception javax.net.ssl.SSLException java.io.IOException [String] [Throwable] [String Throwable])
(defexception javax.net.ssl.SSLHandshakeException SSLException [String] [String Throwable])
(defexception javax.net.ssl.SSLKeyException SSLException [String] [String Throwable])
(defexception javax.net.ssl.SSLPeerUnverifiedException SSLException [String] [String Throwable])
(defexception javax.net.ssl.SSLProtocolException SSLException [String] [String Throwable])
