(ns javax.net.ssl.ssl-socket
  (:require [javax.net.ssl.internal.configurable :refer [declare-configurable]])
  (:import (java.net Socket)
           (javax.net.ssl HandshakeCompletedListener SSLSession)))

(declare-configurable ^:abstract javax.net.ssl.SSLSocket [] :extends Socket
  (new [_])
  (^:abstract ^void startHandshake [_])
  (^:abstract ^SSLSession getSession [_])
  (^:abstract ^SSLSession getHandshakeSession [_])
  (^:abstract ^String getApplicationProtocol [_])
  (^:abstract ^String getHandshakeApplicationProtocol [_])
  (^:abstract ^void addHandshakeCompletedListener [_ ^HandshakeCompletedListener listener])
  (^:abstract ^void removeHandshakeCompletedListener [_ ^HandshakeCompletedListener listener]))
