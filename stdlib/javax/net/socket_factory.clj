(ns javax.net.socket-factory
  (:require [kiln.class :refer [defclass defclasses]])
  (:import (java.net InetAddress Socket SocketException)))

(defclasses
  (defclass ^:abstract javax.net.SocketFactory []
    (new [_])
    (^:static ^SocketFactory getDefault [] PlainFactory/INSTANCE)
    (^Socket createSocket [_] (throw (SocketException. "Unconnected sockets not implemented")))
    (^:abstract ^Socket createSocket [_ ^String host ^int port])
    (^:abstract ^Socket createSocket [_ ^InetAddress address ^int port])
    (^:abstract ^Socket createSocket [_ ^String host ^int port ^InetAddress from ^int from-port])
    (^:abstract ^Socket createSocket [_ ^InetAddress address ^int port ^InetAddress from ^int from-port]))

  (defclass ^:final PlainFactory [] :extends SocketFactory
    (def ^SocketFactory INSTANCE (PlainFactory.))
    (^Socket createSocket [_] (Socket.))
    (^Socket createSocket [_ ^String host ^int port] (Socket. host port))
    (^Socket createSocket [_ ^InetAddress address ^int port] (Socket. address port))
    (^Socket createSocket [_ ^String host ^int port ^InetAddress from ^int from-port]
      (Socket. host port from from-port))
    (^Socket createSocket [_ ^InetAddress address ^int port ^InetAddress from ^int from-port]
      (Socket. address port from from-port))))
