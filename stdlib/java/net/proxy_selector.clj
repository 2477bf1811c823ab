(ns java.net.proxy-selector
  (:require [java.net.client.text :as text]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.io IOException)
           (java.net InetSocketAddress Proxy Proxy$Type SocketAddress URI)
           (java.util Collections List)))

(defn- property [label] (not-empty (System/getProperty label)))

(defn- host-matches?
  "Whether a host fits one of the patterns of `nonProxyHosts`, which may begin or end with a star."
  [^String host ^String pattern]
  (let [open-start? (.startsWith pattern "*")
        pattern (if open-start? (subs pattern 1) pattern)
        open-end? (.endsWith pattern "*")
        ^String fixed (if open-end? (subs pattern 0 (dec (count pattern))) pattern)]
    (cond (and open-start? open-end?) (.contains host fixed)
          open-start? (.endsWith host fixed)
          open-end? (.startsWith host fixed)
          :else (= host fixed))))

(defn- exempt?
  "Loopback is always exempt from proxies, unless the property is set and empty."
  [host label]
  (let [listed (System/getProperty label)]
    (and (not= "" listed)
         (some #(host-matches? (text/lower host) %)
               (text/words (text/lower (str listed "|localhost|127.*|[::1]|0.0.0.0|[::0]")) "|")))))

(defn- configured-proxy
  "The proxy that the system properties give for a scheme and a host, or nil."
  [scheme host]
  (let [[exemptions default-port prefixes]
        (case scheme
          "http" ["http.nonProxyHosts" 80 ["http.proxy" "proxy" "socksProxy"]]
          "https" ["http.nonProxyHosts" 443 ["https.proxy" "proxy" "socksProxy"]]
          "ftp" ["ftp.nonProxyHosts" 80 ["ftp.proxy" "ftpProxy" "proxy" "socksProxy"]]
          "socket" ["socksNonProxyHosts" 1080 ["socksProxy"]]
          nil)
        port-of #(some-> (property (str % "Port")) parse-long)]
    (when-let [prefix (some #(when (property (str % "Host")) %) prefixes)]
      (when-not (exempt? host exemptions)
        (let [socks? (= prefix "socksProxy")
              port (or (port-of prefix) (if socks? 1080 (or (some port-of (pop prefixes)) default-port)))]
          (Proxy. (if socks? Proxy$Type/SOCKS Proxy$Type/HTTP)
                  (InetSocketAddress/createUnresolved (property (str prefix "Host")) (int port))))))))

(defn- scheme-of [^URI uri]
  (when-not uri (throw (IllegalArgumentException. "URI can't be null")))
  (when-not (and (.getScheme uri) (.getAuthority uri))
    (throw (IllegalArgumentException. (str "protocol = " (or (.getScheme uri) "null") " host = "
                                           (or (.getHost uri) "null")))))
  (text/lower (.getScheme uri)))

(defclasses
  (defclass ^:abstract java.net.ProxySelector []
    (def ^:private DEFAULT
      (atom (ProxySelector$OfRule. (fn [^URI uri]
                                     (configured-proxy (scheme-of uri) (or (.getHost uri) (.getAuthority uri)))))))
    (^:static ^ProxySelector getDefault [] @ProxySelector/DEFAULT)
    (^:static ^void setDefault [^ProxySelector selector] (reset! ProxySelector/DEFAULT selector))
    (^:static ^ProxySelector of [^InetSocketAddress address]
      (let [chosen (some->> address (Proxy. Proxy$Type/HTTP))]
        (ProxySelector$OfRule. #(when (#{"http" "https"} (scheme-of %)) chosen))))
    (^:abstract ^List select [_ ^URI uri])
    (^:abstract ^void connectFailed [_ ^URI uri ^SocketAddress address ^IOException failure]))

  ;; `rule` gives a URI's proxy, or nil. With only one to offer, it has nothing to learn from a failure.
  (defclass ^:final java.net.ProxySelector$OfRule [rule]
    :extends ProxySelector
    (select [_ uri] (Collections/singletonList (or (rule uri) Proxy/NO_PROXY)))
    (connectFailed [_ uri address failure]
      (when-not (and uri address failure) (throw (IllegalArgumentException. "Arguments can't be null."))))))
