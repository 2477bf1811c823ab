(ns com.sun.net.httpserver.https-exchange
  "An exchange over TLS."
  (:require [com.sun.net.httpserver.http-exchange]
            [kiln.class :refer [defclass]])
  (:import (com.sun.net.httpserver HttpExchange)
           (javax.net.ssl SSLSession)))

(defclass ^:abstract com.sun.net.httpserver.HttpsExchange [] :extends HttpExchange
  (new [_])
  (^:abstract ^SSLSession getSSLSession [this]))
