(ns jdk.sockets
  "Addresses and the sockets of java.net, on loopback. No name is looked up."
  (:require [clojure.java.io :as io])
  (:import (java.net Inet4Address Inet6Address InetAddress InetSocketAddress NetworkInterface Proxy Proxy$Type
                     ServerSocket Socket StandardSocketOptions)))

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(println '~form "=>" (try (pr-str ~form) (catch Exception e# (str e#)))))))

(defn kinds [^InetAddress a]
  (for [[label holds?] [[:any (.isAnyLocalAddress a)] [:loopback (.isLoopbackAddress a)] [:link (.isLinkLocalAddress a)]
                        [:site (.isSiteLocalAddress a)] [:multicast (.isMulticastAddress a)] [:global (.isMCGlobal a)]
                        [:mc-node (.isMCNodeLocal a)] [:mc-link (.isMCLinkLocal a)] [:mc-site (.isMCSiteLocal a)]
                        [:mc-org (.isMCOrgLocal a)]]
        :when holds?]
    label))

(defn addresses []
  (doseq [text ["127.0.0.1" "0.0.0.0" "10.1" "172.31.258" "3232235777" "010.0.0.09" "169.254.1.1" "224.0.0.5"
                "224.0.1.5"
                "239.255.0.1" "239.193.0.1" "256.1.1.1" "1.2.3.4.5" "1..2" "" "::" "::1" "[::1]" "[1.2.3.4]" "fe80::1%3"
                "fec0::ABCD" "ff01::1" "ff02::1" "ff05::2" "ff08::1" "ff0e::1" "::ffff:1.2.3.4" "::1.2.3.4" "1::2::3"
                "2001:db8:85a3::8a2e:370:f334" "1:2:3:4:5:6:7" "::1%"]]
    (println (pr-str text) (try (let [a (InetAddress/ofLiteral text)]
                                  [(class a) (str a) (.hashCode a) (kinds a) (= a (InetAddress/getByName text))])
                                (catch IllegalArgumentException _ :invalid))))
  (show (str (Inet4Address/ofPosixLiteral "0x7f.010"))
        (str (InetAddress/getByName nil))
        (InetAddress/getByName "[::1")
        (InetAddress/getByName "0x7f.1")
        (str (InetAddress/getByAddress "box" (byte-array [1 2 3 -4])))
        (InetAddress/getByAddress (byte-array 5))
        (.getScopeId (Inet6Address/getByAddress "box" (byte-array 16) 7))
        (str (InetSocketAddress. 80))
        (str (InetSocketAddress. "::1" 80))
        (.getHostString (InetSocketAddress. "127.0.0.1" 80))
        (.hashCode (InetSocketAddress. "127.0.0.1" 80))
        (InetSocketAddress. 65536)
        (str (InetSocketAddress/createUnresolved "Box" 1))
        (= (InetSocketAddress/createUnresolved "Box" 1) (InetSocketAddress/createUnresolved "box" 1))
        (str Proxy/NO_PROXY)
        (str (Proxy. Proxy$Type/HTTP (InetSocketAddress. "127.0.0.1" 8)))
        (Proxy. Proxy$Type/DIRECT nil)
        (.isLoopback (NetworkInterface/getByInetAddress (InetAddress/getLoopbackAddress)))
        (NetworkInterface/getByName "no such")))

(defn listener ^ServerSocket [] (ServerSocket. 0 0 (InetAddress/getLoopbackAddress)))

(defmacro with-connection [[client served] & body]
  `(with-open [server# (listener)
               ~client (Socket. "127.0.0.1" (.getLocalPort server#))
               ~served (.accept server#)]
     ~@body))

(defn ended-by-close [^java.io.Closeable socket blocking]
  (let [outcome (future (try (blocking) (catch java.io.IOException e (class e))))]
    (Thread/sleep 50)
    (.close socket)
    @outcome))

(defn states []
  (let [s (Socket.)]
    (show (str s) [(.isBound s) (.isConnected s) (.getPort s) (.getLocalPort s) (.getInetAddress s)]
          (str (.getLocalAddress s)) (.getInputStream s) (.shutdownOutput s) (.connect s nil) (.setSoTimeout s -1)
          (do (.setTcpNoDelay s true) (.setKeepAlive s true) (.setSoLinger s true 70000) (.setSendBufferSize s 8192)
              [(.getTcpNoDelay s) (.getKeepAlive s) (.getSoLinger s) (.getSendBufferSize s) (.getReuseAddress s)])
          (.getOption (.setOption s StandardSocketOptions/SO_LINGER (int -5)) StandardSocketOptions/SO_LINGER)
          (.setOption s StandardSocketOptions/SO_RCVBUF 1000)
          (.getOption s StandardSocketOptions/SO_BROADCAST)
          (.connect s (InetSocketAddress/createUnresolved "box" 1))
          (.isClosed s) (.getSoTimeout s)))
  (with-open [server (ServerSocket.)]
    (show (str server) (.accept server) (.getReuseAddress server)
          (.bind server (InetSocketAddress. "127.0.0.1" 0)) (str (.getInetAddress server)) (.bind server nil)
          (ServerSocket. (.getLocalPort server) 0 (InetAddress/getLoopbackAddress))
          (.accept (doto server (.setSoTimeout 20)))
          (ended-by-close server #(.accept (doto server (.setSoTimeout 0))))
          (Socket. "127.0.0.1" (.getLocalPort server))
          (ServerSocket. -1))))

(defn transfers []
  (with-connection [client served]
    (let [data (byte-array (map unchecked-byte (range 300000)))
          echo (future (io/copy (.getInputStream served) (.getOutputStream served)) (.shutdownOutput served))
          answer (future (.readAllBytes (.getInputStream client)))]
      (.write (.getOutputStream client) data)
      (.shutdownOutput client)
      @echo
      (show (java.util.Arrays/equals data ^bytes @answer)
            (= (.getLocalSocketAddress client) (.getRemoteSocketAddress served))
            (str (.getInetAddress served)) (.read (.getInputStream client)) (.getOutputStream client)
            (.shutdownOutput client))))
  (with-connection [client served]
    (let [in (.getInputStream client), out (.getOutputStream served)]
      (.setSoTimeout client 30)
      (show (.read in) (.setSoTimeout client 0) (.write out (byte-array [-1 2 3])) (.read in) (.available in)
            (try (.read in (byte-array 2) 1 2) (catch IndexOutOfBoundsException e (class e)))
            (.skip in 2) (ended-by-close client #(.read in)) (.read in)
            (.isConnected client) (.read (.getInputStream served))
            (try (dotimes [_ 1000] (.write out 1) (Thread/sleep 1)) (catch java.io.IOException e (class e))))))
  (with-connection [client served]
    (let [out (.getOutputStream client)]
      (show (ended-by-close client #(while true (.write out (byte-array 100000)))))))
  (with-connection [client served]
    (doto served (.setSoLinger true 0) .close)
    (show (.read (.getInputStream client)) (.read (.getInputStream client)))))

(defn -main []
  (addresses)
  (states)
  (transfers)
  (shutdown-agents))
