(ns java.net.http.exceptions
  (:require [kiln.class :refer [defclass defexception]])
  (:import (java.io IOException)
           (java.net.http HttpResponse)))

(defexception java.net.http.HttpTimeoutException IOException [String])
(defexception java.net.http.HttpConnectTimeoutException HttpTimeoutException [String])

(defclass ^:final java.net.http.WebSocketHandshakeException [^HttpResponse response]
  :extends IOException
  (^HttpResponse getResponse [_] response))
