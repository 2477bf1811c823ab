(ns java.net.datagram-packet
  "The bytes of one datagram, and where it goes or has come from."
  (:require [java.net.inet-socket-address]
            [java.net.internal.endpoint :as endpoint]
            [kiln.class :refer [defclass]])
  (:import (java.net InetAddress InetSocketAddress SocketAddress)))

;; `room` is the length that the program has set. Receiving a shorter datagram does not lessen it.
(defclass ^:final java.net.DatagramPacket
  [^:volatile-mutable ^bytes data ^:volatile-mutable ^long start ^:volatile-mutable ^long size
   ^:volatile-mutable ^long room ^:volatile-mutable ^InetAddress host ^:volatile-mutable ^long number]
  (new [this ^bytes buffer ^int length] (.setData this buffer 0 length))
  (new [this ^bytes buffer ^int offset ^int length] (.setData this buffer offset length))
  (new [_ ^bytes buffer ^int length ^InetAddress address ^int port] (this/new buffer 0 length address port))
  (new [this ^bytes buffer ^int offset ^int length ^InetAddress address ^int port]
    (doto this (.setData buffer offset length) (.setAddress address) (.setPort port)))
  (new [_ ^bytes buffer ^int length ^SocketAddress address] (this/new buffer 0 length address))
  (new [this ^bytes buffer ^int offset ^int length ^SocketAddress address]
    (doto this (.setData buffer offset length) (.setSocketAddress address)))

  (^bytes getData [_] data)
  (^int getOffset [_] start)
  (^int getLength [_] size)
  (^InetAddress getAddress [_] host)
  (^int getPort [_] number)
  (^SocketAddress getSocketAddress [_] (InetSocketAddress. host (int number)))
  (^void setData [this ^bytes buffer] (.setData this buffer 0 (alength buffer)))
  (^void setData [_ ^bytes buffer ^int offset ^int length]
    (when (or (neg? offset) (neg? length) (> (+ offset length) (alength buffer)))
      (throw (IllegalArgumentException. "illegal length or offset")))
    (set! data buffer)
    (set! start offset)
    (set! size length)
    (set! room length))
  (^void setLength [this ^int length] (.setData this data start length))
  (^void setAddress [_ ^InetAddress address] (set! host address))
  (^void setPort [_ ^int port]
    (when-not (<= 0 port 0xFFFF) (throw (IllegalArgumentException. (str "Port out of range:" port))))
    (set! number port))
  (^void setSocketAddress [_ ^SocketAddress given]
    (let [address (endpoint/internet-address given)]
      (when (or (nil? address) (.isUnresolved address)) (throw (IllegalArgumentException. "unresolved address")))
      (set! host (.getAddress address))
      (set! number (.getPort address)))))

(defn room ^long [^DatagramPacket packet] (.-room packet))

(defn received! [^DatagramPacket packet ^long size sender]
  (set! (.-size packet) size)
  (.setSocketAddress packet sender))
