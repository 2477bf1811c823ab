(ns java.net.internal.datagrams
  "What DatagramSocket and DatagramChannel both do to an Endpoint."
  (:require [java.net.inet-address :as inet]
            [java.net.internal.endpoint :as endpoint]
            [java.net.internal.system :as system])
  (:import (java.net Inet4Address InetAddress InetSocketAddress NetworkInterface)
           (java.net.internal.endpoint Endpoint)
           (kiln.lang Sockets)))

(defn ensure-bound! [^Endpoint end]
  (when-not (.-local end)
    (locking end (when-not (.-local end) (.bind end (.sockaddrOf end nil))))))

(defn connect! [^Endpoint end ^InetSocketAddress remote]
  (ensure-bound! end)
  (.connect end (.sockaddrOf end remote) remote 0)
  ;; What has come before may be from anyone.
  (while (>= (Sockets/receiveFrom (.descriptor end) (byte-array 0) 0 0 nil) 0)))

(defn disconnect! [^Endpoint end]
  (when (and (.-peer end) (not (.-closed? end)))
    (let [port (system/sockaddr-port (.-local end))]
      (system/checked (Sockets/connect (.descriptor end) (byte-array 16)))
      (set! (.-peer end) nil)
      (set! (.-remote end) nil)
      (.noteLocal end)
      ;; Linux has taken back a port that it chose itself.
      (when (zero? (system/sockaddr-port (.-local end)))
        (.bind end (.sockaddrOf end (InetSocketAddress. (.getAddress (.localAddress end)) (int port))))))))

(defn change-membership!
  "Gives the system a group_req, or with a source a group_source_req: an index, and sockaddrs of 128 bytes."
  [^Endpoint end change ^InetAddress group ^NetworkInterface link ^InetAddress source]
  (let [ipv4? (instance? Inet4Address group)
        request (int-array (if source 66 34))]
    (aset request 0 (int (if link (.getIndex link) 0)))
    (doseq [[start address] [[2 group] [34 source]] :when address
            :let [sockaddr (inet/to-sockaddr (if ipv4? system/inet system/inet6) address 0)]]
      (dotimes [i (quot (alength sockaddr) 4)]
        (aset request (+ (long start) i) (int (system/int-at sockaddr (* 4 i))))))
    (system/checked (Sockets/setOption (.descriptor end) (if ipv4? system/ip-level system/ipv6-level)
                                       (case change :join 42 :block 43 :unblock 44 :leave 45 :join-source 46
                                             :leave-source 47)
                                       request))))
