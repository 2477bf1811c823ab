(ns java.net.standard-socket-options
  "The options of sockets and channels, and how each is given to the system."
  (:require [java.net.inet-address]
            [java.net.internal.system :as system :refer [ip-level ipv6-level socket-level tcp-level]]
            [kiln.class :refer [defclass]])
  (:import (java.net NetworkInterface SocketOption)
           (kiln.lang Sockets)))

;; `ipv6-number` is that of the option's twin for IPv6, or 0.
(defclass ^:final Option [^String label ^Class value-class ^long level ^long number ^long ipv6-number]
  SocketOption
  (name [_] label)
  (type [_] value-class)
  (toString [_] label))

(defclass ^:final java.net.StandardSocketOptions []
  (^:private new [_])
  (def ^SocketOption SO_REUSEADDR (Option. "SO_REUSEADDR" Boolean socket-level 2 0))
  (def ^SocketOption SO_BROADCAST (Option. "SO_BROADCAST" Boolean socket-level 6 0))
  (def ^SocketOption SO_SNDBUF (Option. "SO_SNDBUF" Integer socket-level 7 0))
  (def ^SocketOption SO_RCVBUF (Option. "SO_RCVBUF" Integer socket-level 8 0))
  (def ^SocketOption SO_KEEPALIVE (Option. "SO_KEEPALIVE" Boolean socket-level 9 0))
  (def ^SocketOption SO_LINGER (Option. "SO_LINGER" Integer socket-level 13 0))
  (def ^SocketOption SO_REUSEPORT (Option. "SO_REUSEPORT" Boolean socket-level 15 0))
  (def ^SocketOption TCP_NODELAY (Option. "TCP_NODELAY" Boolean tcp-level 1 0))
  (def ^SocketOption IP_TOS (Option. "IP_TOS" Integer ip-level 1 67))
  (def ^SocketOption IP_MULTICAST_IF (Option. "IP_MULTICAST_IF" NetworkInterface ip-level 32 17))
  (def ^SocketOption IP_MULTICAST_TTL (Option. "IP_MULTICAST_TTL" Integer ip-level 33 18))
  (def ^SocketOption IP_MULTICAST_LOOP (Option. "IP_MULTICAST_LOOP" Boolean ip-level 34 19)))

(defmacro options "A set of the options with these names." [& names]
  `(java.util.Collections/unmodifiableSet (hash-set ~@(map #(symbol "java.net.StandardSocketOptions" (name %)) names))))

(defn check-supported [^java.util.Set supported option]
  (when-not (.contains supported (java.util.Objects/requireNonNull option))
    (throw (UnsupportedOperationException. (str "'" option "' not supported")))))

(defn- twin? [^long family ^Option option] (and (== family system/inet6) (pos? (.-ipv6-number option))))

(defn read-option [descriptor ^long family ^Option option]
  (let [words (int-array (if (= "SO_LINGER" (.name option)) 2 1))]
    (system/checked (if (twin? family option)
                      (Sockets/getOption descriptor ipv6-level (.-ipv6-number option) words)
                      (Sockets/getOption descriptor (.-level option) (.-number option) words)))
    (let [value (aget words 0)]
      (case (.name option)
        "SO_LINGER" (Integer/valueOf (int (if (zero? value) -1 (aget words 1))))
        ;; Linux doubles what it is given, for its own bookkeeping.
        ("SO_SNDBUF" "SO_RCVBUF") (Integer/valueOf (int (quot value 2)))
        "IP_MULTICAST_IF" (when (and (twin? family option) (pos? value)) (NetworkInterface/getByIndex value))
        (if (identical? Boolean (.type option)) (not (zero? value)) (Integer/valueOf value))))))

(defn write-option! [descriptor ^long family ^Option option value]
  (let [reject #(throw (IllegalArgumentException. (str "Invalid value '" (if (nil? value) "null" value) "'")))
        in-range #(if (<= 0 (long value) (long %)) [value] (reject))
        words (if (instance? (.type option) value)
                (case (.name option)
                  "SO_LINGER" (if (neg? (long value)) [0 0] [1 (min (long value) 0xFFFF)])
                  ("SO_SNDBUF" "SO_RCVBUF") (in-range Integer/MAX_VALUE)
                  ("IP_TOS" "IP_MULTICAST_TTL") (in-range 255)
                  "IP_MULTICAST_IF" [0 0 (.getIndex ^NetworkInterface value)]
                  [(if value 1 0)])
                (reject))]
    (system/checked (Sockets/setOption descriptor (.-level option) (.-number option) (int-array words)))
    (when (twin? family option)
      (system/set-option! descriptor ipv6-level (.-ipv6-number option) (long (peek words))))))
