(ns java.net.socket
  "TCP connections."
  (:require [java.net.inet-address :as inet]
            [java.net.inet-socket-address]
            [java.net.internal.endpoint :as endpoint]
            [java.net.internal.system :as system]
            [java.net.internal.tunnels :as tunnels]
            [java.net.proxy]
            [java.net.standard-socket-options :as options]
            [java.nio.channels.spi.other-classes]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io Closeable IOException InputStream OutputStream)
           (java.net InetAddress InetSocketAddress Proxy Proxy$Type SocketAddress SocketException SocketOption
                     StandardSocketOptions UnknownHostException)
           (java.net.internal.endpoint Endpoint)
           (java.nio ByteBuffer)
           (java.nio.channels ByteChannel GatheringByteChannel NetworkChannel ScatteringByteChannel SelectionKey)
           (java.nio.channels.spi AbstractSelectableChannel SelectorProvider)
           (java.util Objects Set)
           (kiln.lang Sockets)))

(defmacro guarded
  "The socket of a channel has a guard, which runs what may wait as that channel does. For others it is nil."
  [guard form]
  `(if ~guard (~guard (fn [] ~form)) ~form))

(defclass ^:final Input [^Endpoint end ^Closeable owner guard] :extends InputStream
  (^int read [this]
    (let [one (byte-array 1)]
      (if (pos? (.read this one 0 1)) (system/unsigned-at one 0) -1)))
  (^int read [_ ^bytes target ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength target))
    (if (zero? length) 0 (guarded guard (.read end target offset length (.-timeout end)))))
  ;; What InputStream does, but without a copy.
  (^int readNBytes [this ^bytes target ^int offset ^int length]
    (loop [done 0]
      (let [size (.read this target (int (+ offset done)) (int (- length done)))]
        (if (pos? size) (recur (+ done size)) done))))
  (^long transferTo [this ^OutputStream out] (system/transfer this out))
  (available [_] (.available end))
  (close [_] (.close owner)))

(defclass ^:final Output [^Endpoint end ^Closeable owner guard] :extends OutputStream
  (^void write [this ^int value] (.write this (doto (byte-array 1) (aset 0 (unchecked-byte value))) 0 1))
  (^void write [_ ^bytes source ^int offset ^int length]
    (Objects/checkFromIndexSize offset length (alength source))
    (when (pos? length) (guarded guard (.write end source offset length true))))
  (close [_] (.close owner)))

(defn- refuse [^String message] (throw (SocketException. message)))

(defn open-descriptor [^Endpoint end]
  (if (.-closed? end) (refuse "Socket is closed") (.descriptor end)))

(defn get-option [^Endpoint end option] (options/read-option (open-descriptor end) (.-family end) option))
(defn set-option! [^Endpoint end option value]
  (options/write-option! (open-descriptor end) (.-family end) option value))

(defn set-size! [end option ^long size ^String complaint]
  (when-not (pos? size) (throw (IllegalArgumentException. complaint)))
  (set-option! end option (Integer/valueOf (int size))))

(defn set-timeout! [^Endpoint end ^long milliseconds ^String complaint]
  (open-descriptor end)
  (when (neg? milliseconds) (throw (IllegalArgumentException. complaint)))
  (set! (.-timeout end) milliseconds))

(defn- check-connected [^Endpoint end]
  (cond (.-closed? end) (refuse "Socket is closed")
        (nil? (.-peer end)) (refuse "Socket is not connected")))

(defn- host-address ^InetSocketAddress [^String host ^long port]
  (if host (InetSocketAddress. host (int port)) (InetSocketAddress. (InetAddress/getLoopbackAddress) (int port))))

(defn- connect! [^Endpoint end ^InetSocketAddress given ^long wait]
  (when (.isUnresolved given) (throw (UnknownHostException. (.getHostName given))))
  (let [remote (endpoint/destination given)]
    (.connect end (.sockaddrOf end remote) remote wait)))

(defn- connect-through! [^Endpoint end ^Proxy route remote ^long wait]
  (let [^InetSocketAddress server (.address route)]
    (connect! end (if (.isUnresolved server) (host-address (.getHostString server) (.getPort server)) server) wait))
  (if (identical? Proxy$Type/SOCKS (.type route)) (tunnels/socks! end remote wait) (tunnels/connect! end remote wait))
  (set! (.-remote end) remote))

(def ^:private ^:const oob-inline 10)

(defclasses
  (defclass ^:abstract java.nio.channels.SocketChannel [] :extends AbstractSelectableChannel
    ByteChannel ScatteringByteChannel GatheringByteChannel NetworkChannel
    (new [_ ^SelectorProvider maker] (super/new maker))
    (^:final ^int validOps [_] (bit-or SelectionKey/OP_READ SelectionKey/OP_WRITE SelectionKey/OP_CONNECT))
    (^:abstract ^Socket socket [this])
    (^:abstract ^SocketChannel bind [this ^SocketAddress local])
    (^:abstract ^SocketChannel setOption [this ^SocketOption option value])
    (^:abstract ^boolean connect [this ^SocketAddress remote])
    (^:abstract ^boolean finishConnect [this])
    (^:abstract ^boolean isConnected [this])
    (^:abstract ^boolean isConnectionPending [this])
    (^:abstract ^SocketAddress getLocalAddress [this])
    (^:abstract ^SocketAddress getRemoteAddress [this])
    (^:abstract ^SocketChannel shutdownInput [this])
    (^:abstract ^SocketChannel shutdownOutput [this])
    (^:abstract ^int read [this ^ByteBuffer target])
    (^:abstract ^long read [this ^ByteBuffer/1 targets ^int offset ^int length])
    (^long read [this ^ByteBuffer/1 targets] (.read this targets 0 (alength targets)))
    (^:abstract ^int write [this ^ByteBuffer source])
    (^:abstract ^long write [this ^ByteBuffer/1 sources ^int offset ^int length])
    (^long write [this ^ByteBuffer/1 sources] (.write this sources 0 (alength sources))))

  (defclass java.net.Socket
    [^:volatile-mutable ^Endpoint end ^SocketChannel channel guard ^Proxy route
     ^:unsynchronized-mutable ^InputStream in ^:unsynchronized-mutable ^OutputStream out]
    Closeable
    (def ^:private ^Set OPTIONS
      (options/options SO_SNDBUF SO_RCVBUF SO_KEEPALIVE SO_REUSEADDR SO_REUSEPORT SO_LINGER TCP_NODELAY IP_TOS))

    (new [_] (set! end (endpoint/internet system/stream)))
    (^:private new [_ ^Endpoint end ^SocketChannel channel guard])
    (new [_ ^Proxy route]
      (when-not route (throw (IllegalArgumentException. "Invalid Proxy")))
      (set! end (endpoint/internet system/stream)))
    (new [this ^String host ^int port] (this/new) (.open this (host-address host port) nil))
    (new [this ^InetAddress address ^int port]
      (this/new)
      (.open this (InetSocketAddress. ^InetAddress (Objects/requireNonNull address) port) nil))
    (new [this ^String host ^int port ^InetAddress from ^int from-port]
      (this/new)
      (.open this (host-address host port) (InetSocketAddress. from from-port)))
    (new [this ^InetAddress address ^int port ^InetAddress from ^int from-port]
      (this/new)
      (.open this (InetSocketAddress. ^InetAddress (Objects/requireNonNull address) port)
             (InetSocketAddress. from from-port)))
    (^:private ^void open [this ^InetSocketAddress remote ^InetSocketAddress local]
      (try (when local (.bind this local))
           (.connect this remote)
           (catch Throwable e (.close end) (throw e))))

    (^void bind [_ ^SocketAddress local]
      (open-descriptor end)
      (when (.-local end) (refuse "Already bound"))
      (.bind end (.sockaddrOf end (endpoint/bindable local))))
    (^void connect [this ^SocketAddress remote] (.connect this remote 0))
    (^void connect [this ^SocketAddress remote ^int milliseconds]
      (when-not remote (throw (IllegalArgumentException. "connect: The address can't be null")))
      (when (neg? milliseconds) (throw (IllegalArgumentException. "connect: timeout can't be negative")))
      (open-descriptor end)
      (when (.-peer end) (refuse "Already connected"))
      (let [remote (endpoint/internet-address remote)]
        (try (if (some-> route .address)
               (connect-through! end route remote milliseconds)
               (guarded guard (connect! end remote milliseconds)))
             (catch IOException e (.close ^Closeable (or channel end)) (throw e)))))
    (^void close [_] (.close ^Closeable (or channel end)))
    (^SocketChannel getChannel [_] channel)
    (^void shutdownInput [_]
      (check-connected end)
      (if (.-input-shut? end) (refuse "Socket input is already shutdown") (.shutdownInput end)))
    (^void shutdownOutput [_]
      (check-connected end)
      (if (.-output-shut? end) (refuse "Socket output is already shutdown") (.shutdownOutput end)))

    (^InputStream getInputStream [this]
      (check-connected end)
      (when (.-input-shut? end) (refuse "Socket input is shutdown"))
      (locking end (or in (set! in (Input. end this guard)))))
    (^OutputStream getOutputStream [this]
      (check-connected end)
      (when (.-output-shut? end) (refuse "Socket output is shutdown"))
      (locking end (or out (set! out (Output. end this guard)))))
    (^void sendUrgentData [_ ^int data] (system/checked (Sockets/sendUrgent (open-descriptor end) data)))

    (^boolean isBound [_] (some? (.-local end)))
    (^boolean isConnected [_] (some? (.-peer end)))
    (^boolean isClosed [_] (.-closed? end))
    (^boolean isInputShutdown [_] (.-input-shut? end))
    (^boolean isOutputShutdown [_] (.-output-shut? end))
    (^InetAddress getInetAddress [_] (some-> (.remoteAddress end) .getAddress))
    (^int getPort [_] (if-let [remote (.remoteAddress end)] (.getPort remote) 0))
    (^InetAddress getLocalAddress [_]
      (if (and (.-local end) (not (.-closed? end))) (.getAddress (.localAddress end)) (inet/wildcard)))
    (^int getLocalPort [_] (if-let [local (.-local end)] (system/sockaddr-port local) -1))
    (^SocketAddress getRemoteSocketAddress [this]
      (when (.isConnected this) (InetSocketAddress. (.getInetAddress this) (.getPort this))))
    (^SocketAddress getLocalSocketAddress [this]
      (when (.isBound this) (InetSocketAddress. (.getLocalAddress this) (.getLocalPort this))))
    (toString [this]
      (if (.isConnected this)
        (str "Socket[addr=" (.getInetAddress this) ",port=" (.getPort this) ",localport=" (.getLocalPort this) "]")
        "Socket[unconnected]"))

    (^Set supportedOptions [_] Socket/OPTIONS)
    (getOption [_ ^SocketOption option]
      (options/check-supported Socket/OPTIONS option)
      (get-option end option))
    (^Socket setOption [this ^SocketOption option value]
      (options/check-supported Socket/OPTIONS option)
      (set-option! end option value)
      this)
    (^int getSoTimeout [_] (open-descriptor end) (.-timeout end))
    (^void setSoTimeout [_ ^int milliseconds] (set-timeout! end milliseconds "timeout can't be negative"))
    (^boolean getTcpNoDelay [_] (get-option end StandardSocketOptions/TCP_NODELAY))
    (^void setTcpNoDelay [_ ^boolean on?] (set-option! end StandardSocketOptions/TCP_NODELAY on?))
    (^boolean getKeepAlive [_] (get-option end StandardSocketOptions/SO_KEEPALIVE))
    (^void setKeepAlive [_ ^boolean on?] (set-option! end StandardSocketOptions/SO_KEEPALIVE on?))
    (^boolean getReuseAddress [_] (get-option end StandardSocketOptions/SO_REUSEADDR))
    (^void setReuseAddress [_ ^boolean on?] (set-option! end StandardSocketOptions/SO_REUSEADDR on?))
    (^int getSendBufferSize [_] (get-option end StandardSocketOptions/SO_SNDBUF))
    (^void setSendBufferSize [_ ^int size] (set-size! end StandardSocketOptions/SO_SNDBUF size "negative send size"))
    (^int getReceiveBufferSize [_] (get-option end StandardSocketOptions/SO_RCVBUF))
    (^void setReceiveBufferSize [_ ^int size]
      (set-size! end StandardSocketOptions/SO_RCVBUF size "invalid receive size"))
    (^int getTrafficClass [_] (get-option end StandardSocketOptions/IP_TOS))
    (^void setTrafficClass [_ ^int value]
      (when-not (<= 0 value 255) (throw (IllegalArgumentException. "tc is not in range 0 -- 255")))
      (set-option! end StandardSocketOptions/IP_TOS (Integer/valueOf (int value))))
    (^int getSoLinger [_] (get-option end StandardSocketOptions/SO_LINGER))
    (^void setSoLinger [_ ^boolean on? ^int seconds]
      (when (and on? (neg? seconds)) (throw (IllegalArgumentException. "invalid value for SO_LINGER")))
      (set-option! end StandardSocketOptions/SO_LINGER (Integer/valueOf (int (if on? seconds -1)))))
    (^boolean getOOBInline [_] (pos? (system/get-option (open-descriptor end) system/socket-level oob-inline)))
    (^void setOOBInline [_ ^boolean on?]
      (system/set-option! (open-descriptor end) system/socket-level oob-inline (if on? 1 0)))
    ;; A hint that TCP has no use for, on the JVM too.
    (^void setPerformancePreferences [_ ^int _connection-time ^int _latency ^int _bandwidth])))

(defn supported-options ^Set [] Socket/OPTIONS)

(defn adaptor ^Socket [channel end guard] (Socket. ^Endpoint end ^SocketChannel channel guard))

(defn endpoint-of ^Endpoint [^Socket socket] (.-end socket))

(defn adopt!
  "Makes a new Socket stand for a connection that has been accepted."
  [^Socket socket ^Endpoint accepted]
  (.close ^Endpoint (.-end socket))
  (set! (.-end socket) accepted))
