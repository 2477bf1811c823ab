(ns java.net.exceptions
  "The exceptions of java.net."
  (:require [kiln.class :refer [defclass defexception]])
  (:import (java.io IOException InterruptedIOException)))

(defexception java.net.ProtocolException IOException [] [String])
(defexception java.net.UnknownHostException IOException [] [String])
(defexception java.net.UnknownServiceException IOException [] [String])
(defexception java.net.SocketTimeoutException InterruptedIOException [] [String])

(defexception java.net.SocketException IOException [] [String] [Throwable] [String Throwable])
(defexception java.net.BindException SocketException [] [String])
(defexception java.net.ConnectException SocketException [] [String])
(defexception java.net.NoRouteToHostException SocketException [] [String])
(defexception java.net.PortUnreachableException SocketException [] [String])

(defclass java.net.HttpRetryException [^int code ^String location] :extends IOException
  (new [_ ^String reason ^int code] (super/new reason))
  (new [_ ^String reason ^int code ^String location] (super/new reason))
  (^int responseCode [_] code)
  (^String getReason [this] (super/.getMessage this))
  (^String getLocation [_] location))
