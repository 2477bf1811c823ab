(ns java.net.internal.tunnels
  "Asking a proxy for a connection: by SOCKS 5 (RFC 1928) or by HTTP's CONNECT. Neither authenticates."
  (:require [java.net.inet-socket-address]
            [java.net.internal.endpoint]
            [java.net.internal.system :as system])
  (:import (java.io IOException)
           (java.net InetSocketAddress SocketException)
           (java.net.internal.endpoint Endpoint)
           (java.nio.charset StandardCharsets)))

(def ^:private ^:const longest-answer 65536)

(defn- say [^Endpoint end ^bytes message] (.write end message 0 (alength message) true))

(defn- hear ^bytes [^Endpoint end ^long size ^long wait]
  (let [answer (byte-array size)]
    (loop [done 0]
      (when (< done size)
        (let [part (.read end answer done (- size done) wait)]
          (when (neg? part) (throw (SocketException. "The proxy closed the connection")))
          (recur (+ done part)))))
    answer))

(defn socks! [end ^InetSocketAddress remote ^long wait]
  (say end (byte-array [5 1 0]))
  (when-not (= [5 0] (vec (hear end 2 wait))) (throw (SocketException. "SOCKS : No acceptable methods")))
  (let [^bytes host (if (.isUnresolved remote)
                      (.getBytes (.getHostString remote) StandardCharsets/ISO_8859_1)
                      (.getAddress (.getAddress remote)))
        kind (cond (.isUnresolved remote) [3 (alength host)] (== 4 (alength host)) [1] :else [4])
        port (.getPort remote)]
    (when (> (alength host) 255) (throw (SocketException. "SOCKS: The host's name is too long")))
    (say end (byte-array (map unchecked-byte (concat [5 1 0] kind host [(bit-shift-right port 8) port])))))
  (let [[_ outcome _ kind] (hear end 4 wait)]
    (when-not (zero? outcome)
      (throw (SocketException.
              (str "SOCKS: " (get ["" "Server general failure" "Connection not allowed by ruleset" "Network unreachable"
                                   "Host unreachable" "Connection refused" "TTL expired" "Command not supported"
                                   "address type not supported"]
                                  outcome "Unknown failure")))))
    (hear end (+ 2 (case (long kind) 1 4 4 16 (system/unsigned-at (hear end 1 wait) 0))) wait)))

;; The answer is read a byte at a time, since what follows it belongs to the program. Only its status matters.
(defn connect! [end ^InetSocketAddress remote ^long wait]
  (let [host (.getHostString remote)
        target (str (if (.contains host ":") (str "[" host "]") host) ":" (.getPort remote))
        answer (StringBuilder.)]
    (when (some #(<= (int %) 32) host) (throw (IllegalArgumentException. "Illegal character in host")))
    (say end (.getBytes (str "CONNECT " target " HTTP/1.1\r\nHost: " target "\r\n\r\n") StandardCharsets/ISO_8859_1))
    (while (neg? (.indexOf answer "\r\n\r\n" (int (max 0 (- (.length answer) 4)))))
      (when (> (.length answer) longest-answer) (throw (IOException. "The proxy's answer is too long")))
      (.append answer (char (system/unsigned-at (hear end 1 wait) 0))))
    (let [line (.substring answer 0 (.indexOf answer "\r\n"))]
      (when-not (and (.startsWith line "HTTP/1.") (.startsWith line " 200" 8))
        (throw (IOException. (str "Unable to tunnel through proxy. Proxy returns \"" line "\"")))))))
