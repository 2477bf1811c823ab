(ns java.net.inet-socket-address
  "An address and a port, and the base class of all socket addresses."
  (:require [java.net.inet-address :as inet]
            [java.net.internal.system :as system]
            [kiln.class :refer [defclass]])
  (:import (java.net Inet6Address InetAddress UnknownHostException)
           (java.util Locale)))

(defclass ^:abstract java.net.SocketAddress []
  java.io.Serializable
  (new [_]))

(defn- checked-port ^long [^long port]
  (if (<= 0 port 0xFFFF) port (throw (IllegalArgumentException. (str "port out of range:" port)))))

(defn- checked-host ^String [host] (or host (throw (IllegalArgumentException. "hostname can't be null"))))

;; It has either an address or, if it is unresolved, a host.
(defclass java.net.InetSocketAddress [^String host ^InetAddress address ^long port] :extends SocketAddress
  (^:private new [_ ^String host ^InetAddress address ^long port])
  (new [_ ^int number] (this/new nil (inet/wildcard) (checked-port number)))
  (new [_ ^InetAddress given ^int number] (this/new nil (or given (inet/wildcard)) (checked-port number)))
  (new [_ ^String label ^int number]
    (checked-host label)
    (set! port (checked-port number))
    (set! address (try (InetAddress/getByName label) (catch UnknownHostException _)))
    (when-not address (set! host label)))
  (^:static ^InetSocketAddress createUnresolved [^String label ^int number]
    (InetSocketAddress. (checked-host label) nil (checked-port number)))

  (^:final ^InetAddress getAddress [_] address)
  (^:final ^int getPort [_] port)
  (^:final ^boolean isUnresolved [_] (nil? address))
  (^:final ^String getHostName [_] (or host (.getHostName address)))
  (^:final ^String getHostString [_] (or host (inet/known-name address) (.getHostAddress address)))

  (^:final equals [_ other]
    (and (instance? InetSocketAddress other)
         (let [^InetSocketAddress other other]
           (and (== port (.-port other))
                (if host (.equalsIgnoreCase host (.-host other)) (.equals address (.-address other)))))))
  (^:final hashCode [_]
    (unchecked-int (+ port (if host (.hashCode (.toLowerCase host Locale/ROOT)) (.hashCode address)))))
  (toString [_]
    (cond host (str host "/<unresolved>:" port)
          (instance? Inet6Address address) (str (inet/known-name address) "/[" (.getHostAddress address) "]:" port)
          :else (str address ":" port))))

(defn from-sockaddr ^InetSocketAddress [^bytes sockaddr]
  (InetSocketAddress. nil (inet/from-sockaddr sockaddr) (system/sockaddr-port sockaddr)))
