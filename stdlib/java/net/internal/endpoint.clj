(ns java.net.internal.endpoint
  "One socket of the system, with the state that a java.net socket and its channel share."
  (:require [java.net.inet-address :as inet]
            [java.net.inet-socket-address :as socket-address]
            [java.net.internal.system :as system]
            [kiln.class :refer [defclass]])
  (:import (java.net InetAddress InetSocketAddress SocketException SocketTimeoutException)
           (kiln.lang Descriptor Sockets)))

;; A `wait` is this, or a time-out in milliseconds, or 0 for none.
(def ^:const no-wait -1)

(def ^:private ^:const brief-wait-milliseconds 10)

(defclass ^:final Endpoint
  [^:public ^long family
   ^:public ^long kind
   ^:volatile-mutable opened
   ^:public ^:volatile-mutable ^boolean closed?
   ;; Whether an interrupt closes it, as it does a channel.
   ^:public ^:volatile-mutable ^boolean interruptible?
   ;; Each is a sockaddr, or nil until the socket is bound or connected.
   ^:public ^:volatile-mutable ^bytes local
   ^:public ^:volatile-mutable ^bytes peer
   ;; The peer as the program named it, from when it began to connect.
   ^:public ^:volatile-mutable remote
   ^:volatile-mutable ^bytes pending-peer
   ^:public ^:volatile-mutable ^boolean input-shut?
   ^:public ^:volatile-mutable ^boolean output-shut?
   ^:volatile-mutable ^boolean reset?
   ^:public ^:volatile-mutable ^long timeout
   write-lock]
  java.io.Closeable
  (new [_ ^long family ^long kind opened] (set! write-lock (Object.)))

  (descriptor [this]
    (or opened
        (locking this
          (when closed? (throw (system/failure system/closed)))
          (when-not opened
            (let [fresh (system/opened (Sockets/open family kind))]
              ;; IPV6_V6ONLY
              (when (== family system/inet6) (system/set-option! fresh system/ipv6-level 26 0))
              (set! opened fresh)))
          opened)))
  (^void close [this]
    (locking this (set! closed? true))
    (when opened (Descriptor/close opened)))

  (^:private ^boolean heedsInterrupt [_] (or interruptible? (.isVirtual (Thread/currentThread))))
  (^:private ^long checkWait [this ^long result]
    (when (== result system/interrupted)
      ;; A channel closes itself, to tell its selectors.
      (when-not interruptible? (.close this))
      (throw (SocketException. "Closed by interrupt")))
    (system/checked result))
  (^:private ^boolean await [this ^long events ^long deadline]
    (pos? (.checkWait this (Descriptor/await (.descriptor this) events deadline
                                             (and (pos? deadline) (.heedsInterrupt this))))))
  (^:private ^void awaitOrThrow [this ^long events ^long deadline ^String activity]
    (when-not (.await this events deadline) (throw (SocketTimeoutException. (str activity " timed out")))))

  (^void noteLocal [this]
    (let [address (system/new-sockaddr)]
      (system/checked (Sockets/localAddress (.descriptor this) address))
      (set! local address)))
  (^void bind [this ^bytes address]
    (system/checked (Sockets/bind (.descriptor this) address))
    (.noteLocal this))
  (^void listen [this ^bytes address ^long backlog]
    (system/checked (Sockets/bind (.descriptor this) address))
    (system/checked (Sockets/listen opened (if (pos? backlog) backlog 50)))
    (.noteLocal this))

  ;; Nil if there is no connection and it must not wait.
  (^Endpoint accept [this ^long wait]
    (let [deadline (system/deadline wait), address (system/new-sockaddr)]
      (loop []
        (let [result (Sockets/accept (.descriptor this) address)]
          (cond (= result system/connection-aborted) (recur)
                (= result system/would-block) (when-not (== wait no-wait)
                                                (.awaitOrThrow this system/readable deadline "Accept")
                                                (recur))
                :else (let [accepted (Endpoint. family kind (system/opened result))]
                        (.noteLocal accepted)
                        (set! (.-peer accepted) address)
                        accepted))))))

  ;; These two give whether it is connected.
  (^boolean connect [this ^bytes address named ^long wait]
    (set! remote named)
    (set! pending-peer address)
    (let [result (Sockets/connect (.descriptor this) address)]
      (when-not (== result system/in-progress) (system/checked result))
      (.noteLocal this)
      (cond (zero? result) (.noteConnected this)
            (not (== wait no-wait)) (.finishConnect this wait))
      (some? peer)))
  (^boolean finishConnect [this ^long wait]
    (if (== wait no-wait)
      (when (.await this system/writable 0) (.noteConnected this))
      (do (.awaitOrThrow this system/writable (system/deadline wait) "Connect")
          (.noteConnected this)))
    (some? peer))
  (^:private ^void noteConnected [_]
    (system/checked (system/connection-outcome opened))
    (set! peer pending-peer)
    (set! pending-peer nil))
  (^boolean isConnecting [_] (some? pending-peer))

  ;; -1 at the end, and 0 if nothing has come and it must not wait.
  (^long read [this ^bytes target ^long offset ^long length ^long wait]
    (let [deadline (system/deadline wait)]
      (loop [briefly? (or (zero? wait) (> wait (* 2 brief-wait-milliseconds)))]
        (let [result (long (cond closed? system/closed
                                 reset? system/connection-reset
                                 input-shut? 0
                                 :else (Sockets/receive opened target offset length (boolean briefly?))))]
          (cond (pos? result) result
                (zero? result) -1
                (== result system/would-block) (if (== wait no-wait)
                                                 0
                                                 (do (.awaitOrThrow this system/readable deadline "Read")
                                                     (recur false)))
                (== result system/connection-reset) (do (set! reset? true)
                                                        (throw (SocketException. "Connection reset")))
                :else (throw (system/failure result)))))))
  (^long available [_] (if input-shut? 0 (system/checked (Sockets/available opened))))

  ;; Gives how much it has written, which is all if it may wait.
  (^long write [this ^bytes source ^long offset ^long length ^boolean waits?]
    (locking write-lock
      (if waits?
        (.checkWait this (Sockets/sendAll opened source offset length (.heedsInterrupt this)))
        (let [result (Sockets/send opened source offset length nil)]
          (if (== result system/would-block) 0 (system/checked result))))))

  (^:private ^void shutdown [_ ^long how]
    (let [result (Sockets/shutdown opened how)]
      (when-not (== result system/not-connected) (system/checked result))))
  (^void shutdownInput [this] (set! input-shut? true) (.shutdown this 0))
  (^void shutdownOutput [this] (set! output-shut? true) (.shutdown this 1))

  ;; The size of a datagram, or -1 if none has come and it must not wait. `sender` gets a sockaddr.
  (^long receive [this ^bytes target ^long offset ^long length ^bytes sender ^long wait]
    (let [deadline (system/deadline wait)]
      (loop []
        (let [result (Sockets/receiveFrom (.descriptor this) target offset length sender)]
          (cond (== result system/connection-refused) (throw (java.net.PortUnreachableException.))
                (not (== result system/would-block)) (system/checked result)
                (== wait no-wait) -1
                :else (do (.awaitOrThrow this system/readable deadline "Receive") (recur)))))))
  (^long send [this ^bytes source ^long offset ^long length ^bytes receiver ^boolean waits?]
    (loop []
      (let [result (Sockets/send (.descriptor this) source offset length receiver)]
        (cond (== result system/connection-refused) (throw (java.net.PortUnreachableException.))
              (not (== result system/would-block)) (system/checked result)
              waits? (do (.await this system/writable system/never) (recur))
              :else 0))))

  ;; The rest is for the internet's families.
  (^bytes sockaddrOf [_ ^InetSocketAddress address]
    (if address
      (inet/to-sockaddr family (.getAddress address) (.getPort address))
      (system/sockaddr family (byte-array 4) 0 0)))
  (^InetSocketAddress localAddress [_] (some-> local socket-address/from-sockaddr))
  (^InetSocketAddress remoteAddress [_]
    (when-let [address peer] (or remote (socket-address/from-sockaddr address)))))

(defn internet ^Endpoint [^long kind] (Endpoint. (system/internet-family) kind nil))

(defn destination
  "Where a connection to this address goes: the wildcard stands for this machine."
  ^InetSocketAddress [^InetSocketAddress address]
  (if (.isAnyLocalAddress (.getAddress address))
    (InetSocketAddress. (InetAddress/getLoopbackAddress) (.getPort address))
    address))

(defn internet-address
  "Rejects any other kind of address, as the sockets of java.net do."
  ^InetSocketAddress [address]
  (if (or (nil? address) (instance? InetSocketAddress address))
    address
    (throw (IllegalArgumentException. "Unsupported address type"))))

(defn bindable ^InetSocketAddress [address]
  (let [address (internet-address address)]
    (when (and address (.isUnresolved address)) (throw (SocketException. "Unresolved address")))
    address))
