(ns java.net.unix-domain-socket-address
  "The address of a socket in the file system."
  (:require [java.net.inet-socket-address]
            [java.net.internal.system :as system]
            [java.nio.file.path]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.net SocketAddress SocketException)
           (java.nio.charset StandardCharsets)
           (java.nio.file Path)))

;; It keeps the path as text, so that a channel which never meets one does not link the file system.
(defclass ^:final java.net.UnixDomainSocketAddress [^String text] :extends SocketAddress
  (^:private new [_ ^String text])
  (^:static ^UnixDomainSocketAddress of [^Path path] (UnixDomainSocketAddress. (.toString path)))
  (^:static ^UnixDomainSocketAddress of [^String path]
    (UnixDomainSocketAddress/of (Path/of path (make-array String 0))))
  (equals [_ other] (and (instance? UnixDomainSocketAddress other) (= text (str other))))
  (hashCode [_] (.hashCode text))
  (toString [_] text))

(extend-class UnixDomainSocketAddress
  (^Path getPath [address] (Path/of (str address) (make-array String 0))))

(def ^:private ^:const longest-path 107)

(defn to-sockaddr ^bytes [^String path]
  (let [name-bytes (.getBytes path StandardCharsets/UTF_8), address (byte-array (+ 3 (alength name-bytes)))]
    (when (> (alength name-bytes) longest-path) (throw (SocketException. "Unix domain path too long")))
    (aset address 0 (byte system/unix))
    (System/arraycopy name-bytes 0 address 2 (alength name-bytes))
    address))

(defn from-sockaddr [^bytes address]
  (let [end (long (loop [i 2] (if (zero? (aget address i)) i (recur (inc i)))))]
    (UnixDomainSocketAddress. (String. address 2 (int (- end 2)) StandardCharsets/UTF_8))))
