(ns javax.net.server-socket-factory
  (:require [kiln.class :refer [defclass defclasses]])
  (:import (java.net InetAddress ServerSocket SocketException)))

(defclasses
  (defclass ^:abstract javax.net.ServerSocketFactory []
    (new [_])
    (^:static ^ServerSocketFactory getDefault [] PlainFactory/INSTANCE)
    (^ServerSocket createServerSocket [_] (throw (SocketException. "Unbound server sockets not implemented")))
    (^:abstract ^ServerSocket createServerSocket [_ ^int port])
    (^:abstract ^ServerSocket createServerSocket [_ ^int port ^int backlog])
    (^:abstract ^ServerSocket createServerSocket [_ ^int port ^int backlog ^InetAddress address]))

  (defclass ^:final PlainFactory [] :extends ServerSocketFactory
    (def ^ServerSocketFactory INSTANCE (PlainFactory.))
    (^ServerSocket createServerSocket [_] (ServerSocket.))
    (^ServerSocket createServerSocket [_ ^int port] (ServerSocket. port))
    (^ServerSocket createServerSocket [_ ^int port ^int backlog] (ServerSocket. port backlog))
    (^ServerSocket createServerSocket [_ ^int port ^int backlog ^InetAddress address]
      (ServerSocket. port backlog address))))
