(ns java.net.datagram-socket
  "UDP."
  (:require [java.net.datagram-packet :as packets]
            [java.net.inet-address :as inet]
            [java.net.inet-socket-address :as socket-address]
            [java.net.internal.datagrams :as datagrams]
            [java.net.internal.endpoint :as endpoint]
            [java.net.internal.system :as system]
            [java.net.socket :as socket]
            [java.net.standard-socket-options :as options]
            [java.nio.channels.spi.other-classes]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io Closeable IOException UncheckedIOException)
           (java.net DatagramPacket InetAddress InetSocketAddress NetworkInterface SocketAddress SocketException
                     SocketOption StandardSocketOptions)
           (java.net.internal.endpoint Endpoint)
           (java.nio ByteBuffer)
           (java.nio.channels ByteChannel GatheringByteChannel MulticastChannel ScatteringByteChannel SelectionKey)
           (java.nio.channels.spi AbstractSelectableChannel SelectorProvider)
           (java.util Set)))

(defn- change-membership! [^Endpoint end change group link]
  (socket/open-descriptor end)
  (let [address (endpoint/internet-address (or group (throw (IllegalArgumentException. "Unsupported address type"))))]
    (when-not (some-> (.getAddress address) .isMulticastAddress) (throw (SocketException. "Not a multicast address")))
    (datagrams/change-membership! end change (.getAddress address)
                                  (or link (socket/get-option end StandardSocketOptions/IP_MULTICAST_IF)) nil)))

(defclasses
  (defclass ^:abstract java.nio.channels.DatagramChannel [] :extends AbstractSelectableChannel
    ByteChannel ScatteringByteChannel GatheringByteChannel MulticastChannel
    (new [_ ^SelectorProvider maker] (super/new maker))
    (^:final ^int validOps [_] (bit-or SelectionKey/OP_READ SelectionKey/OP_WRITE))
    (^:abstract ^DatagramSocket socket [this])
    (^:abstract ^DatagramChannel bind [this ^SocketAddress local])
    (^:abstract ^DatagramChannel setOption [this ^SocketOption option value])
    (^:abstract ^DatagramChannel connect [this ^SocketAddress remote])
    (^:abstract ^DatagramChannel disconnect [this])
    (^:abstract ^boolean isConnected [this])
    (^:abstract ^SocketAddress getLocalAddress [this])
    (^:abstract ^SocketAddress getRemoteAddress [this])
    (^:abstract ^SocketAddress receive [this ^ByteBuffer target])
    (^:abstract ^int send [this ^ByteBuffer source ^SocketAddress receiver])
    (^:abstract ^int read [this ^ByteBuffer target])
    (^:abstract ^long read [this ^ByteBuffer/1 targets ^int offset ^int length])
    (^long read [this ^ByteBuffer/1 targets] (.read this targets 0 (alength targets)))
    (^:abstract ^int write [this ^ByteBuffer source])
    (^:abstract ^long write [this ^ByteBuffer/1 sources ^int offset ^int length])
    (^long write [this ^ByteBuffer/1 sources] (.write this sources 0 (alength sources))))

  ;; The socket of a channel has a `guard`, which runs what may wait.
  (defclass java.net.DatagramSocket [^Endpoint end ^DatagramChannel channel guard]
    Closeable
    (def ^:private ^Set OPTIONS
      (options/options SO_SNDBUF SO_RCVBUF SO_REUSEADDR SO_REUSEPORT SO_BROADCAST IP_TOS IP_MULTICAST_IF
                       IP_MULTICAST_TTL IP_MULTICAST_LOOP))

    (^:private new [_ ^Endpoint end ^DatagramChannel channel guard])
    (new [_] (this/new 0 nil))
    (new [_ ^int port] (this/new port nil))
    (new [_ ^int port ^InetAddress address] (this/new (InetSocketAddress. address port)))
    (new [this ^SocketAddress local]
      (set! end (endpoint/internet system/datagram))
      (try (socket/set-option! end StandardSocketOptions/SO_BROADCAST true)
           (when local (.bind this local))
           (catch Throwable e (.close end) (throw e))))

    (^void bind [_ ^SocketAddress local]
      (socket/open-descriptor end)
      (when (.-local end) (throw (SocketException. "Already bound")))
      (.bind end (.sockaddrOf end (endpoint/bindable local))))
    (^void connect [_ ^SocketAddress given]
      (when-not given (throw (IllegalArgumentException. "Address can't be null")))
      (let [remote (endpoint/destination (endpoint/bindable given))]
        (when (zero? (.getPort remote)) (throw (SocketException. "Can't connect to port 0")))
        (when-not (.-closed? end)
          (datagrams/disconnect! end)
          (datagrams/connect! end remote))))
    (^void connect [this ^InetAddress address ^int port]
      (when-not address (throw (IllegalArgumentException. "Address can't be null")))
      (try (.connect this (InetSocketAddress. address port))
           (catch IOException e (throw (UncheckedIOException. "connect failed" e)))))
    (^void disconnect [_]
      (try (datagrams/disconnect! end) (catch IOException e (throw (UncheckedIOException. e)))))
    (^void close [_] (if channel (.close channel) (.close end)))

    (^void send [_ ^DatagramPacket packet]
      (let [^InetSocketAddress remote (.-remote end)]
        (cond (.getAddress packet) (when (and remote (not= remote (.getSocketAddress packet)))
                                     (throw (IllegalArgumentException. "Connected and packet address differ")))
              remote (.setSocketAddress packet remote)
              :else (throw (IllegalArgumentException. "Address not set"))))
      (when (.-closed? end) (throw (system/failure system/closed)))
      (when (zero? (.getPort packet)) (throw (SocketException. "Can't send to port 0")))
      (datagrams/ensure-bound! end)
      (socket/guarded guard (.send end (.getData packet) (.getOffset packet) (.getLength packet)
                                   (inet/to-sockaddr (.-family end) (.getAddress packet) (.getPort packet)) true)))
    (^void receive [_ ^DatagramPacket packet]
      (let [sender (system/new-sockaddr), room (packets/room packet)]
        (datagrams/ensure-bound! end)
        (packets/received! packet
                           (long (socket/guarded guard (.receive end (.getData packet) (.getOffset packet) room sender
                                                                 (.-timeout end))))
                           (socket-address/from-sockaddr sender))))
    (^void joinGroup [_ ^SocketAddress group ^NetworkInterface link] (change-membership! end :join group link))
    (^void leaveGroup [_ ^SocketAddress group ^NetworkInterface link] (change-membership! end :leave group link))

    (^DatagramChannel getChannel [_] channel)
    (^boolean isBound [_] (some? (.-local end)))
    (^boolean isConnected [_] (some? (.-peer end)))
    (^boolean isClosed [_] (.-closed? end))
    (^SocketAddress getRemoteSocketAddress [_] (.remoteAddress end))
    (^InetAddress getInetAddress [_] (some-> (.remoteAddress end) .getAddress))
    (^int getPort [_] (if-let [remote (.remoteAddress end)] (.getPort remote) -1))
    (^SocketAddress getLocalSocketAddress [_] (when-not (.-closed? end) (.localAddress end)))
    (^InetAddress getLocalAddress [_]
      (when-not (.-closed? end) (or (some-> (.localAddress end) .getAddress) (inet/wildcard))))
    (^int getLocalPort [_] (cond (.-closed? end) -1 (.-local end) (system/sockaddr-port (.-local end)) :else 0))

    (^Set supportedOptions [_] DatagramSocket/OPTIONS)
    (getOption [_ ^SocketOption option]
      (options/check-supported DatagramSocket/OPTIONS option)
      (socket/get-option end option))
    (^DatagramSocket setOption [this ^SocketOption option value]
      (options/check-supported DatagramSocket/OPTIONS option)
      (socket/set-option! end option value)
      this)
    (^int getSoTimeout [_] (socket/open-descriptor end) (.-timeout end))
    (^void setSoTimeout [_ ^int milliseconds] (socket/set-timeout! end milliseconds "timeout < 0"))
    (^boolean getBroadcast [_] (socket/get-option end StandardSocketOptions/SO_BROADCAST))
    (^void setBroadcast [_ ^boolean on?] (socket/set-option! end StandardSocketOptions/SO_BROADCAST on?))
    (^boolean getReuseAddress [_] (socket/get-option end StandardSocketOptions/SO_REUSEADDR))
    (^void setReuseAddress [_ ^boolean on?] (socket/set-option! end StandardSocketOptions/SO_REUSEADDR on?))
    (^int getSendBufferSize [_] (socket/get-option end StandardSocketOptions/SO_SNDBUF))
    (^void setSendBufferSize [_ ^int size]
      (socket/set-size! end StandardSocketOptions/SO_SNDBUF size "Invalid send size"))
    (^int getReceiveBufferSize [_] (socket/get-option end StandardSocketOptions/SO_RCVBUF))
    (^void setReceiveBufferSize [_ ^int size]
      (socket/set-size! end StandardSocketOptions/SO_RCVBUF size "Invalid receive size"))
    (^int getTrafficClass [_] (socket/get-option end StandardSocketOptions/IP_TOS))
    (^void setTrafficClass [_ ^int value]
      (socket/set-option! end StandardSocketOptions/IP_TOS (Integer/valueOf (int value))))))

(defn supported-options ^Set [] DatagramSocket/OPTIONS)

(defn adaptor ^DatagramSocket [channel end guard] (DatagramSocket. ^Endpoint end ^DatagramChannel channel guard))
