(ns java.nio.channels.server-socket-channel
  "The channel that listens. The abstract class is beside ServerSocket, since each names the other."
  (:require [java.net.internal.channels :as channels :refer [blocking]]
            [java.net.internal.system :as system]
            [java.net.server-socket :as server-socket]
            [java.net.standard-socket-options :as options]
            [java.nio.channels.selectable-channel :as selectable]
            [java.nio.channels.socket-channel :as socket-channel]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.net ProtocolFamily ServerSocket SocketAddress SocketException SocketOption)
           (java.net.internal.channels Watchable)
           (java.net.internal.endpoint Endpoint)
           (java.nio.channels NotYetBoundException ServerSocketChannel)
           (java.util Set)))

(defclass ^:final Adaptor [^ServerSocketChannel channel ^Endpoint point] :extends ServerSocket
  (new [this ^ServerSocketChannel channel ^Endpoint point] (server-socket/adopt! this point))
  (getChannel [_] channel)
  (getInetAddress [_] (some-> (.localAddress point) .getAddress))
  (accept [_]
    (when-not (.-local point) (throw (SocketException. "Socket is not bound yet")))
    (.socket (socket-channel/over ((channels/guard channel) #(.accept point (.-timeout point))))))
  (close [_] (.close channel)))

(defclass ^:final Listener [^Endpoint point ^:unsynchronized-mutable ^ServerSocket adaptor] :extends ServerSocketChannel
  Watchable
  (def ^:private ^Set OPTIONS (options/options SO_RCVBUF SO_REUSEADDR SO_REUSEPORT))
  (def ^:private ^Set UNIX_OPTIONS (options/options SO_RCVBUF))
  (new [_ ^long family]
    (super/new (selectable/provider))
    (set! point (channels/for-channel (server-socket/new-listener family))))
  (endpoint [_] point)
  (implCloseSelectableChannel [_] (.close point))
  ;; The descriptor never blocks: each operation decides whether to wait.
  (implConfigureBlocking [_ _blocks?])
  (socket [this]
    (when (channels/unix? point) (throw (UnsupportedOperationException. "Not supported")))
    (locking point (or adaptor (set! adaptor (Adaptor. this point)))))

  (^ServerSocketChannel bind [this ^SocketAddress local ^int backlog]
    (.listen point (channels/binding-sockaddr this point local) backlog)
    this)
  (accept [this]
    (channels/check-open this)
    (when-not (.-local point) (throw (NotYetBoundException.)))
    (some-> (blocking this (.accept point (channels/wait this))) socket-channel/over))
  (getLocalAddress [this] (channels/local-address this point))

  (supportedOptions [_] (if (channels/unix? point) Listener/UNIX_OPTIONS Listener/OPTIONS))
  (getOption [this option] (channels/get-option this point (.supportedOptions this) option))
  (^ServerSocketChannel setOption [this ^SocketOption option value]
    (channels/set-option! this point (.supportedOptions this) option value))
  (toString [this]
    (str "sun.nio.ch.ServerSocketChannelImpl["
         (if (.isOpen this) (or (.getLocalAddress this) "unbound") "closed") "]")))

(extend-class ServerSocketChannel
  (^:static ^ServerSocketChannel open [] (Listener. (system/internet-family)))
  (^:static ^ServerSocketChannel open [^ProtocolFamily family] (Listener. (channels/family-number family))))
