(ns java.net.proxy
  "The setting that says how a connection is made."
  (:require [java.net.inet-socket-address]
            [kiln.class :refer [defclass defenum]])
  (:import (java.net InetSocketAddress SocketAddress)))

(defenum java.net.Proxy$Type [DIRECT HTTP SOCKS])

(defclass java.net.Proxy [^Proxy$Type kind ^SocketAddress server]
  (^:private new [_] (set! kind Proxy$Type/DIRECT))
  (new [_ ^Proxy$Type kind ^SocketAddress server]
    (when (or (identical? kind Proxy$Type/DIRECT) (not (instance? InetSocketAddress server)))
      (throw (IllegalArgumentException.
              (str "type " (or kind "null") " is not compatible with address " (or server "null"))))))
  (def ^Proxy NO_PROXY (Proxy.))

  (^Proxy$Type type [_] kind)
  (^SocketAddress address [_] server)
  (^:final equals [this other]
    (and (instance? Proxy other)
         (identical? (.type this) (.type ^Proxy other))
         (= (.address this) (.address ^Proxy other))))
  (^:final hashCode [this] (unchecked-int (+ (.hashCode (.type this)) (java.util.Objects/hashCode (.address this)))))
  (toString [this] (if (.address this) (str (.type this) " @ " (.address this)) "DIRECT")))
