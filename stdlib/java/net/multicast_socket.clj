(ns java.net.multicast-socket
  "A DatagramSocket with the older methods for multicast groups."
  (:require [java.net.datagram-socket]
            [java.net.standard-socket-options]
            [kiln.class :refer [defclass]])
  (:import (java.net DatagramSocket InetAddress InetSocketAddress NetworkInterface SocketAddress
                     StandardSocketOptions)))

(defn- group-address ^SocketAddress [^InetAddress group]
  (InetSocketAddress. ^InetAddress (java.util.Objects/requireNonNull group) 0))

(defn- no-address ^SocketAddress [] nil)

(defclass java.net.MulticastSocket [] :extends DatagramSocket
  (new [_] (this/new (InetSocketAddress. 0)))
  (new [_ ^int port] (this/new (InetSocketAddress. port)))
  (new [this ^SocketAddress local]
    (super/new (no-address))
    (try (.setReuseAddress this true)
         (when local (.bind this local))
         (catch Throwable e (.close this) (throw e))))

  (^void joinGroup [this ^InetAddress group] (.joinGroup this (group-address group) nil))
  (^void leaveGroup [this ^InetAddress group] (.leaveGroup this (group-address group) nil))
  (^int getTimeToLive [this] (.getOption this StandardSocketOptions/IP_MULTICAST_TTL))
  (^void setTimeToLive [this ^int hops]
    (.setOption this StandardSocketOptions/IP_MULTICAST_TTL (Integer/valueOf (int hops))))
  (^boolean getLoopbackMode [this] (not (.getOption this StandardSocketOptions/IP_MULTICAST_LOOP)))
  (^void setLoopbackMode [this ^boolean disabled?]
    (.setOption this StandardSocketOptions/IP_MULTICAST_LOOP (not disabled?)))
  (^void setNetworkInterface [this ^NetworkInterface link]
    (.setOption this StandardSocketOptions/IP_MULTICAST_IF link)))
