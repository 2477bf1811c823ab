(ns java.nio.channels.socket-channel
  "The channel of a connection. The abstract class is beside Socket, since each names the other."
  (:require [java.net.internal.channels :as channels :refer [blocking]]
            [java.net.internal.system :as system]
            [java.net.socket :as socket]
            [java.net.standard-socket-options :as options]
            [java.nio.channels.selectable-channel :as selectable]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.io IOException)
           (java.net ProtocolFamily Socket SocketAddress SocketOption)
           (java.net.internal.channels Watchable)
           (java.net.internal.endpoint Endpoint)
           (java.nio ByteBuffer)
           (java.nio.channels AlreadyConnectedException AsynchronousCloseException ConnectionPendingException
                              NoConnectionPendingException NotYetConnectedException SocketChannel)
           (java.util Set)))

(defclass ^:final Connection [^Endpoint point ^:unsynchronized-mutable ^Socket adaptor] :extends SocketChannel
  Watchable
  (def ^:private ^Set UNIX_OPTIONS (options/options SO_SNDBUF SO_RCVBUF SO_LINGER))
  (new [_ ^Endpoint point] (super/new (selectable/provider)) (channels/for-channel point))
  (endpoint [_] point)
  (implCloseSelectableChannel [_] (.close point))
  ;; The descriptor never blocks: each operation decides whether to wait.
  (implConfigureBlocking [_ _blocks?])
  (socket [this]
    (when (channels/unix? point) (throw (UnsupportedOperationException. "Not supported")))
    (locking point (or adaptor (set! adaptor (socket/adaptor this point (channels/guard this))))))

  (^SocketChannel bind [this ^SocketAddress local]
    (when (.isConnectionPending this) (throw (ConnectionPendingException.)))
    (.bind point (channels/binding-sockaddr this point local))
    this)
  (connect [this given]
    (let [remote (channels/destination point given)]
      (channels/check-open this)
      (cond (.isConnected this) (throw (AlreadyConnectedException.))
            (.isConnecting point) (throw (ConnectionPendingException.)))
      (try (blocking this (.connect point (channels/to-sockaddr point remote) remote (channels/wait this)))
           (catch IOException e (.close this) (throw e)))))
  (finishConnect [this]
    (channels/check-open this)
    (cond (.isConnected this) true
          (.isConnecting point) (try (blocking this (.finishConnect point (channels/wait this)))
                                     (catch IOException e (.close this) (throw e)))
          :else (throw (NoConnectionPendingException.))))
  (isConnected [this] (and (.isOpen this) (some? (.-peer point))))
  (isConnectionPending [this] (and (.isOpen this) (.isConnecting point)))
  (getLocalAddress [this] (channels/local-address this point))
  (getRemoteAddress [this] (channels/remote-address this point))

  (^:private ^void checkConnected [this]
    (channels/check-open this)
    (when-not (.-peer point) (throw (NotYetConnectedException.))))
  (^:private ^long fill [this buffers] (.checkConnected this) (channels/read-stream this point buffers))
  (^:private ^long drain [this buffers]
    (.checkConnected this)
    (when (.-output-shut? point) (throw (AsynchronousCloseException.)))
    (channels/write-stream this point buffers))
  (^int read [this ^ByteBuffer target] (.fill this [target]))
  (^long read [this ^ByteBuffer/1 targets ^int offset ^int length] (.fill this (channels/row targets offset length)))
  (^int write [this ^ByteBuffer source] (.drain this [source]))
  (^long write [this ^ByteBuffer/1 sources ^int offset ^int length] (.drain this (channels/row sources offset length)))
  (shutdownInput [this] (.checkConnected this) (.shutdownInput point) this)
  (shutdownOutput [this] (.checkConnected this) (.shutdownOutput point) this)

  (supportedOptions [_] (if (channels/unix? point) Connection/UNIX_OPTIONS (socket/supported-options)))
  (getOption [this option] (channels/get-option this point (.supportedOptions this) option))
  (^SocketChannel setOption [this ^SocketOption option value]
    (channels/set-option! this point (.supportedOptions this) option value))
  (toString [this]
    (str "java.nio.channels.SocketChannel["
         (if (.isOpen this)
           (str (cond (.-peer point) "connected" (.isConnecting point) "connection-pending" :else "unconnected")
                (when (.-input-shut? point) " ishut") (when (.-output-shut? point) " oshut")
                (some->> (.getLocalAddress this) (str " local=")) (some->> (.getRemoteAddress this) (str " remote=")))
           "closed")
         "]")))

(defn over ^SocketChannel [^Endpoint end] (Connection. end))

(defn- of-family ^SocketChannel [^long family] (over (Endpoint. family system/stream nil)))

(extend-class SocketChannel
  (^:static ^SocketChannel open [] (of-family (system/internet-family)))
  (^:static ^SocketChannel open [^ProtocolFamily family] (of-family (channels/family-number family)))
  (^:static ^SocketChannel open [^SocketAddress remote]
    (let [channel (of-family (if (instance? java.net.UnixDomainSocketAddress remote)
                               system/unix
                               (system/internet-family)))]
      (try (doto channel (.connect remote))
           (catch Throwable e (.close channel) (throw e))))))
