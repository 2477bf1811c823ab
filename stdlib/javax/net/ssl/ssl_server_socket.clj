(ns javax.net.ssl.ssl-server-socket
  (:require [javax.net.ssl.internal.configurable :refer [declare-configurable]])
  (:import (java.net InetAddress ServerSocket)))

(declare-configurable ^:abstract javax.net.ssl.SSLServerSocket [] :extends ServerSocket
  (new [_])
  (new [_ ^int port] (super/new port))
  (new [_ ^int port ^int backlog] (super/new port backlog))
  (new [_ ^int port ^int backlog ^InetAddress address] (super/new port backlog address)))
