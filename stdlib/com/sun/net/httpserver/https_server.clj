(ns com.sun.net.httpserver.https-server
  "The HTTP server over TLS."
  (:require [com.sun.net.httpserver.http-server :as http-server]
            [com.sun.net.httpserver.https-configurator]
            [com.sun.net.httpserver.https-exchange]
            [com.sun.net.httpserver.internal.delegation :refer [defdelegate]]
            [com.sun.net.httpserver.internal.tls]
            [java.net.inet-socket-address :as socket-address]
            [kiln.class :refer [defclass extend-class]])
  (:import (com.sun.net.httpserver Filter HttpContext HttpExchange HttpHandler HttpServer HttpsConfigurator
                                   HttpsExchange HttpsParameters)
           (com.sun.net.httpserver.http_server Server)
           (com.sun.net.httpserver.internal.tls Tls)
           (java.net InetSocketAddress)
           (java.util Objects)
           (javax.net.ssl SSLEngine SSLParameters)))

(defclass ^:abstract com.sun.net.httpserver.HttpsServer [] :extends HttpServer
  (new [_])
  (^:abstract ^HttpsConfigurator getHttpsConfigurator [this])
  (^:abstract ^void setHttpsConfigurator [this ^HttpsConfigurator configurator]))

(defdelegate ^:final SecureExchange [^HttpExchange exchange ^Tls layer] HttpsExchange
  (getSSLSession [_] (.getSession (.-engine layer))))

(defclass ^:final Choices [^HttpsConfigurator configurator ^InetSocketAddress client
                           ^:unsynchronized-mutable ^SSLParameters whole] :extends HttpsParameters
  (getHttpsConfigurator [_] configurator)
  (getClientAddress [_] client)
  (setSSLParameters [_ given] (set! whole given)))

(defn- new-engine ^SSLEngine [^HttpsConfigurator configurator ^InetSocketAddress client]
  (let [engine (.createSSLEngine (.getSSLContext configurator) (.getHostString client) (.getPort client))
        choices (Choices. configurator client nil)]
    (.setUseClientMode engine false)
    (.configure configurator choices)
    (if-let [whole (.-whole choices)]
      (.setSSLParameters engine whole)
      (do (some->> (.getCipherSuites choices) (.setEnabledCipherSuites engine))
          (some->> (.getProtocols choices) (.setEnabledProtocols engine))
          (cond (.getNeedClientAuth choices) (.setNeedClientAuth engine true)
                (.getWantClientAuth choices) (.setWantClientAuth engine true))))
    engine))

(defclass ^:final SecureServer [^Server plain ^:volatile-mutable ^HttpsConfigurator configurator] :extends HttpsServer
  (new [this]
    (set! plain (Server.))
    (set! (.-face plain) this))
  (getHttpsConfigurator [_] configurator)
  (setHttpsConfigurator [_ given]
    (Objects/requireNonNull given "null HttpsConfigurator")
    (.checkUnstarted plain)
    (set! configurator given))
  (start [_]
    (when-not configurator (throw (IllegalStateException. "The server has no HttpsConfigurator")))
    (.startWith plain
                (fn [descriptor peer] (Tls. (new-engine configurator (socket-address/from-sockaddr peer)) descriptor))
                (fn [exchange layer] (SecureExchange. exchange layer))))

  (bind [_ address backlog] (.bind plain address backlog))
  (getAddress [_] (.getAddress plain))
  (setExecutor [_ executor] (.setExecutor plain executor))
  (getExecutor [_] (.getExecutor plain))
  (^HttpContext createContext [_ ^String path] (.createContext plain path))
  (^HttpContext createContext [_ ^String path ^HttpHandler handler] (.createContext plain path handler))
  (^void removeContext [_ ^String path] (.removeContext plain path))
  (^void removeContext [_ ^HttpContext context] (.removeContext plain context))
  (stop [_ seconds] (.stop plain seconds)))

(extend-class HttpsServer
  (^:static ^HttpsServer create [] (SecureServer.))
  (^:static ^HttpsServer create [^InetSocketAddress address ^int backlog]
    (http-server/bound (SecureServer.) address backlog))
  (^:static ^HttpsServer create [^InetSocketAddress address ^int backlog ^String path ^HttpHandler handler
                                 ^Filter/1 filters]
    (http-server/serving (SecureServer.) address backlog path handler filters)))
