(ns java.net.server-socket
  "Listening for TCP connections."
  (:require [java.net.inet-socket-address]
            [java.net.internal.endpoint :as endpoint]
            [java.net.internal.system :as system]
            [java.net.socket :as socket]
            [java.net.standard-socket-options :as options]
            [java.nio.channels.spi.other-classes]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io Closeable)
           (java.net InetAddress InetSocketAddress Socket SocketAddress SocketException SocketOption
                     StandardSocketOptions)
           (java.net.internal.endpoint Endpoint)
           (java.nio.channels NetworkChannel SelectionKey SocketChannel)
           (java.nio.channels.spi AbstractSelectableChannel SelectorProvider)
           (java.util Set)))

(defn new-listener
  "An endpoint that can take a port whose earlier connections still linger."
  ^Endpoint [^long family]
  (doto (Endpoint. family system/stream nil) (socket/set-option! StandardSocketOptions/SO_REUSEADDR true)))

(defclasses
  (defclass ^:abstract java.nio.channels.ServerSocketChannel [] :extends AbstractSelectableChannel
    NetworkChannel
    (new [_ ^SelectorProvider maker] (super/new maker))
    (^:final ^int validOps [_] SelectionKey/OP_ACCEPT)
    (^:abstract ^ServerSocket socket [this])
    (^:final ^ServerSocketChannel bind [this ^SocketAddress local] (.bind this local 0))
    (^:abstract ^ServerSocketChannel bind [this ^SocketAddress local ^int backlog])
    (^:abstract ^ServerSocketChannel setOption [this ^SocketOption option value])
    (^:abstract ^SocketAddress getLocalAddress [this])
    (^:abstract ^SocketChannel accept [this]))

  (defclass java.net.ServerSocket [^:volatile-mutable ^Endpoint end ^:volatile-mutable ^InetAddress bound-to]
    Closeable
    (def ^:private ^Set OPTIONS (options/options SO_RCVBUF SO_REUSEADDR SO_REUSEPORT IP_TOS))

    (new [_] (set! end (new-listener (system/internet-family))))
    (new [_ ^int port] (this/new port 0 nil))
    (new [_ ^int port ^int backlog] (this/new port backlog nil))
    (new [this ^int port ^int backlog ^InetAddress address]
      (when-not (<= 0 port 0xFFFF) (throw (IllegalArgumentException. (str "Port value out of range: " port))))
      (set! end (new-listener (system/internet-family)))
      (try (.bind this (InetSocketAddress. address port) backlog)
           (catch Throwable e (.close end) (throw e))))

    (^void bind [this ^SocketAddress local] (.bind this local 0))
    (^void bind [_ ^SocketAddress local ^int backlog]
      (socket/open-descriptor end)
      (when (.-local end) (throw (SocketException. "Already bound")))
      (let [local (or (endpoint/bindable local) (InetSocketAddress. 0))]
        (set! bound-to (.getAddress ^InetSocketAddress local))
        (.listen end (.sockaddrOf end local) backlog)))
    (^Socket accept [this]
      (socket/open-descriptor end)
      (when-not (.-local end) (throw (SocketException. "Socket is not bound yet")))
      (let [accepted (Socket.)]
        (.implAccept this accepted)
        accepted))
    (^:final ^void implAccept [_ ^Socket blank] (socket/adopt! blank (.accept end (.-timeout end))))
    (^void close [_] (.close end))

    (^ServerSocketChannel getChannel [_] nil)
    (^boolean isBound [_] (some? (.-local end)))
    (^boolean isClosed [_] (.-closed? end))
    (^InetAddress getInetAddress [_] (when (.-local end) bound-to))
    (^int getLocalPort [_] (if-let [local (.-local end)] (system/sockaddr-port local) -1))
    (^SocketAddress getLocalSocketAddress [this]
      (when (.isBound this) (InetSocketAddress. (.getInetAddress this) (.getLocalPort this))))
    (toString [this]
      (if (.isBound this)
        (str "ServerSocket[addr=" (.getInetAddress this) ",localport=" (.getLocalPort this) "]")
        "ServerSocket[unbound]"))

    (^Set supportedOptions [_] ServerSocket/OPTIONS)
    (getOption [_ ^SocketOption option]
      (options/check-supported ServerSocket/OPTIONS option)
      (socket/get-option end option))
    (^ServerSocket setOption [this ^SocketOption option value]
      (options/check-supported ServerSocket/OPTIONS option)
      (socket/set-option! end option value)
      this)
    (^int getSoTimeout [_] (socket/open-descriptor end) (.-timeout end))
    (^void setSoTimeout [_ ^int milliseconds] (socket/set-timeout! end milliseconds "timeout < 0"))
    (^boolean getReuseAddress [_] (socket/get-option end StandardSocketOptions/SO_REUSEADDR))
    (^void setReuseAddress [_ ^boolean on?] (socket/set-option! end StandardSocketOptions/SO_REUSEADDR on?))
    (^int getReceiveBufferSize [_] (socket/get-option end StandardSocketOptions/SO_RCVBUF))
    (^void setReceiveBufferSize [_ ^int size]
      (socket/set-size! end StandardSocketOptions/SO_RCVBUF size "negative receive size"))
    ;; A hint that TCP has no use for, on the JVM too.
    (^void setPerformancePreferences [_ ^int _connection-time ^int _latency ^int _bandwidth])))

(defn adopt!
  "Makes a new ServerSocket stand for the endpoint of a channel."
  [^ServerSocket socket ^Endpoint shared]
  (.close ^Endpoint (.-end socket))
  (set! (.-end socket) shared))
