(ns javax.net.ssl.internal.secure-socket
  "TLS over the streams of another socket. One thread can read while another writes."
  (:require [javax.net.ssl.extended-ssl-session :refer [largest-plaintext largest-record new-session]]
            [javax.net.ssl.internal.configurable :as configurable :refer [defconfigurable]]
            [javax.net.ssl.internal.connection :refer [default-server-names]]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io IOException InputStream InterruptedIOException OutputStream)
           (java.net InetAddress InetSocketAddress Socket SocketAddress SocketException SocketOption)
           (java.util Objects Set)
           (java.util.concurrent.locks ReentrantLock)
           (javax.net.ssl HandshakeCompletedEvent HandshakeCompletedListener SSLException SSLHandshakeException
                          SSLServerSocket SSLSession SSLSocket)
           (javax.net.ssl.internal.connection Connection)))

(def ^:private ^:const records-in-a-write 4)

(defmacro ^:private holding [lock & body] `(do (.lock ~lock) (try ~@body (finally (.unlock ~lock)))))
(defmacro ^:private if-free [lock & body] `(when (.tryLock ~lock) (try ~@body (finally (.unlock ~lock)))))
(defmacro ^:private quietly [& body] `(try ~@body (catch IOException _#)))

(defn- refuse [^String message] (throw (SocketException. message)))

(defn- host-of ^String [^InetAddress address]
  (when address (.getHostString (InetSocketAddress. address 0))))

(defclasses
  ;; The handshake takes `reading`. Who has `writing` may not wait for `reading`, and records reach the transport in the
  ;; order in which they were made because they are taken from the connection under `writing`.
  (defconfigurable ^:final SecureSocket
    [^Socket transport settings ^:volatile-mutable ^String host ^boolean closes-transport
     ^:unsynchronized-mutable ^InputStream consumed ^ReentrantLock reading ^ReentrantLock writing listeners
     ^InputStream plain-in ^OutputStream plain-out ^:unsynchronized-mutable ^bytes buffer
     ^:volatile-mutable ^Connection connection ^:volatile-mutable ^boolean closed
     ^:volatile-mutable ^boolean input-ended ^:volatile-mutable ^boolean output-ended]
    :extends SSLSocket
    ;; `consumed` is nil, or has what was read from the transport already.
    (new [this ^Socket transport initial ^String peer-host ^boolean closes-transport ^InputStream consumed]
      (set! settings (atom initial))
      (set! listeners (atom []))
      (set! reading (ReentrantLock.))
      (set! writing (ReentrantLock.))
      (set! plain-in (Input. this))
      (set! plain-out (Output. this))
      (.meet this peer-host))
    (^:private ^void meet [_ ^String peer-host]
      (set! host peer-host)
      (swap! settings update :server-names #(or % (default-server-names peer-host))))

    ;;; The handshake

    (^void startHandshake [this]
      (.checkOpen this)
      (when-not (.isEstablished this)
        (when (holding reading (when-not (.isEstablished this) (.shakeHands this) true))
          (doseq [^HandshakeCompletedListener listener @listeners
                  :let [event (HandshakeCompletedEvent. this (.-session connection))]]
            (.start (Thread. ^Runnable #(.handshakeCompleted listener event) "HandshakeCompletedNotify-Thread"))))))
    (^:private ^boolean isEstablished [_] (and (some? connection) (.-established connection)))
    ;; It can go on after a time-out.
    (^:private ^void shakeHands [this]
      (.checkOpen this)
      (try (when-not connection
             (set! buffer (byte-array largest-record))
             (set! connection (Connection. (swap! settings assoc :begun? true) this
                                           (or host (host-of (.getInetAddress transport))) (.getPort transport))))
           (loop []
             (let [done? (.advance connection)]
               (holding writing (.send this))
               (cond done? nil
                     (.receive this) (recur)
                     :else (throw (SSLHandshakeException. "Remote host terminated the handshake")))))
           (catch InterruptedIOException e (throw e))
           (catch Throwable e (.abort this e))))
    (^SSLSession getSession [this]
      (when-not (.isEstablished this) (quietly (.startHandshake this)))
      (if (.isEstablished this) (.-session connection) (new-session (atom {}))))
    (^SSLSession getHandshakeSession [this]
      (when (and connection (not closed) (not (.isEstablished this))) (.-session connection)))
    (^String getApplicationProtocol [this] (when (.isEstablished this) (.applicationProtocol connection)))
    (^String getHandshakeApplicationProtocol [this]
      (when (.getHandshakeSession this) (.applicationProtocol connection)))
    (^void addHandshakeCompletedListener [_ ^HandshakeCompletedListener listener]
      (when (nil? listener) (throw (IllegalArgumentException. "listener is null")))
      (swap! listeners #(if (some #{listener} %) % (conj % listener))))
    (^void removeHandshakeCompletedListener [_ ^HandshakeCompletedListener listener]
      (when-not (some #{listener} (first (swap-vals! listeners #(into [] (remove #{listener}) %))))
        (throw (IllegalArgumentException. "listener not registered"))))

    ;;; Records

    (^:private ^void checkOpen [this]
      (cond (.isClosed this) (refuse "Socket is closed")
            (not (.isConnected transport)) (refuse "Socket is not connected")))
    (^:private ^void send [_]
      (when-let [records (.outbound connection)]
        (doto (.getOutputStream transport) (.write records) .flush)))
    ;; False at the end of the transport's input.
    (^:private ^boolean receive [_]
      (let [early (if consumed (long (.read consumed buffer)) -1)
            n (if (neg? early) (long (.read (.getInputStream transport) buffer)) early)]
        (when (neg? early) (set! consumed nil))
        (when (pos? n) (.receive connection buffer n))
        (not (neg? n))))
    ;; The library may have an answer for the peer, such as its refusal to renegotiate.
    (^:private ^boolean answerAndReceive [this]
      (if-free writing (when-not output-ended (.send this)))
      (.receive this))
    (^:private ^long readPlain [this ^bytes target ^long offset ^long length]
      (.startHandshake this)
      (holding reading
        (try (loop []
               (let [n (if input-ended -1 (.decrypt connection target offset length))]
                 (cond (pos? n) n
                       (and (zero? n) (.answerAndReceive this)) (recur)
                       :else (do (set! input-ended true) -1))))
             (catch SSLException e (.abort this e))
             (catch IOException e (if closed (refuse "Socket closed") (throw e))))))
    (^:private ^long availablePlain [this]
      (if (and (.isEstablished this) (not closed) (not input-ended)) (.decrypted connection) 0))
    (^:private ^void writePlain [this ^bytes source ^long offset ^long length]
      (.startHandshake this)
      (holding writing
        (when output-ended (refuse "Connection or outbound has closed"))
        (try (loop [done 0, records 1]
               (when (< done length)
                 (let [size (min largest-plaintext (- length done))
                       done (+ done (.encrypt connection source (+ offset done) size))]
                   (when (or (== done length) (zero? (rem records records-in-a-write))) (.send this))
                   (recur done (inc records)))))
             (catch SSLException e (.abort this e))
             (catch IOException e (if closed (refuse "Socket closed") (throw e))))))
    (^InputStream getInputStream [this]
      (.checkOpen this)
      (if (.isInputShutdown transport) (refuse "Socket input is already shutdown") plain-in))
    (^OutputStream getOutputStream [this]
      (.checkOpen this)
      (if output-ended (refuse "Socket output is already shutdown") plain-out))

    ;;; Ending

    (^:private ^void endOutput [this]
      (when (and (.isEstablished this) (not output-ended))
        (set! output-ended true)
        (.sayGoodbye connection)
        (.send this)))
    (^:private ^void release [this]
      (set! closed true)
      (some-> connection .dispose)
      (super/.close this)
      (when closes-transport
        ;; Input that is left unread would reset the connection, and the peer could lose what was last sent.
        (quietly (if-free reading (let [in (.getInputStream transport)] (.skip in (.available in)))))
        (.close transport)))
    (^:private abort [this ^Throwable cause]
      (let [by-user? closed]
        (when connection (quietly (if-free writing (.send this))))
        (quietly (.release this))
        (throw (if by-user? (SocketException. "Socket closed") cause))))
    ;; A writer may be waiting for a peer that does not read. Then the peer gets no goodbye.
    (^void close [this]
      (when-not closed
        (quietly (if-free writing (.endOutput this)))
        (.release this)))
    (^void shutdownOutput [this]
      (.checkOpen this)
      (holding writing (.endOutput this) (set! output-ended true))
      (when (and closes-transport (not (.isOutputShutdown transport))) (.shutdownOutput transport)))
    (^void shutdownInput [this]
      (.checkOpen this)
      (let [early? (and (.isEstablished this) (not input-ended))]
        (set! input-ended true)
        (when (and closes-transport (not (.isInputShutdown transport))) (.shutdownInput transport))
        (when early? (throw (SSLException. "closing inbound before receiving peer's close_notify")))))
    (^boolean isClosed [_] (or closed (.isClosed transport)))
    (^boolean isInputShutdown [_] input-ended)
    (^boolean isOutputShutdown [_] output-ended)

    ;;; What is the transport's

    (^void connect [this ^SocketAddress remote] (.connect this remote 0))
    (^void connect [this ^SocketAddress remote ^int milliseconds]
      (.connect transport remote milliseconds)
      (.meet this (.getHostString ^InetSocketAddress remote)))
    (^void bind [_ ^SocketAddress local] (.bind transport local))
    (^void sendUrgentData [_ ^int _data] (refuse "This method is not supported by SSLSockets"))
    (^void setOOBInline [_ ^boolean _on?] (refuse "This method is not supported by SSLSockets"))
    (^boolean getOOBInline [_] (refuse "This method is not supported by SSLSockets"))
    (^boolean isBound [_] (.isBound transport))
    (^boolean isConnected [_] (.isConnected transport))
    (^InetAddress getInetAddress [_] (.getInetAddress transport))
    (^int getPort [_] (.getPort transport))
    (^InetAddress getLocalAddress [_] (.getLocalAddress transport))
    (^int getLocalPort [_] (.getLocalPort transport))
    (^Set supportedOptions [_] (.supportedOptions transport))
    (getOption [_ ^SocketOption option] (.getOption transport option))
    (^Socket setOption [this ^SocketOption option value] (.setOption transport option value) this)
    (^int getSoTimeout [_] (.getSoTimeout transport))
    (^void setSoTimeout [_ ^int milliseconds] (.setSoTimeout transport milliseconds))
    (^boolean getTcpNoDelay [_] (.getTcpNoDelay transport))
    (^void setTcpNoDelay [_ ^boolean on?] (.setTcpNoDelay transport on?))
    (^boolean getKeepAlive [_] (.getKeepAlive transport))
    (^void setKeepAlive [_ ^boolean on?] (.setKeepAlive transport on?))
    (^boolean getReuseAddress [_] (.getReuseAddress transport))
    (^void setReuseAddress [_ ^boolean on?] (.setReuseAddress transport on?))
    (^int getSendBufferSize [_] (.getSendBufferSize transport))
    (^void setSendBufferSize [_ ^int size] (.setSendBufferSize transport size))
    (^int getReceiveBufferSize [_] (.getReceiveBufferSize transport))
    (^void setReceiveBufferSize [_ ^int size] (.setReceiveBufferSize transport size))
    (^int getTrafficClass [_] (.getTrafficClass transport))
    (^void setTrafficClass [_ ^int value] (.setTrafficClass transport value))
    (^int getSoLinger [_] (.getSoLinger transport))
    (^void setSoLinger [_ ^boolean on? ^int seconds] (.setSoLinger transport on? seconds))
    (toString [_] (str "SSLSocket[hostname=" host ", port=" (.getPort transport) "]")))

  (defclass ^:final Input [^SecureSocket socket] :extends InputStream
    (^int read [this]
      (let [one (byte-array 1)]
        (if (pos? (.read this one 0 1)) (bit-and (aget one 0) 255) -1)))
    (^int read [_ ^bytes target ^int offset ^int length]
      (Objects/checkFromIndexSize offset length (alength target))
      (if (zero? length) 0 (.readPlain socket target offset length)))
    (available [_] (.availablePlain socket))
    (close [_] (.close socket)))

  (defclass ^:final Output [^SecureSocket socket] :extends OutputStream
    (^void write [this ^int value] (.write this (doto (byte-array 1) (aset 0 (unchecked-byte value))) 0 1))
    (^void write [this ^bytes source] (.write this source 0 (alength source)))
    (^void write [_ ^bytes source ^int offset ^int length]
      (Objects/checkFromIndexSize offset length (alength source))
      (when (pos? length) (.writePlain socket source offset length)))
    (close [_] (.close socket))))

(defn secure
  "TLS over a socket that is the result's own."
  ^SSLSocket [^Socket transport settings]
  (SecureSocket. transport settings (host-of (.getInetAddress transport)) true nil))

(defconfigurable ^:final SecureServerSocket [settings] :extends SSLServerSocket
  (new [_ settings])
  (new [_ settings ^int port ^int backlog ^InetAddress address] (super/new port backlog address))
  (^Socket accept [this] (secure (super/.accept this) @settings))
  (toString [this] (str "[SSL: " (super/.toString this) "]")))
