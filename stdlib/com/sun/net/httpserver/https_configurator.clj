(ns com.sun.net.httpserver.https-configurator
  "How an HttpsServer sets up each connection."
  (:require [java.net.inet-socket-address]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.net InetSocketAddress)
           (java.util Objects)
           (javax.net.ssl SSLContext SSLParameters)))

(defn- copy [^String/1 names] (some-> names aclone))

(defclasses
  (defclass com.sun.net.httpserver.HttpsConfigurator [^SSLContext context]
    (new [_ ^SSLContext context] (Objects/requireNonNull context "null SSLContext"))
    (^SSLContext getSSLContext [_] context)
    (^void configure [this ^HttpsParameters parameters]
      (.setSSLParameters parameters (.getDefaultSSLParameters (.getSSLContext this)))))

  (defclass ^:abstract com.sun.net.httpserver.HttpsParameters
    [^:unsynchronized-mutable suites ^:unsynchronized-mutable protocols ^:unsynchronized-mutable client-auth]
    (new [_])
    (^:abstract ^HttpsConfigurator getHttpsConfigurator [this])
    (^:abstract ^InetSocketAddress getClientAddress [this])
    (^:abstract ^void setSSLParameters [this ^SSLParameters parameters])
    (^String/1 getCipherSuites [_] (copy suites))
    (^void setCipherSuites [_ ^String/1 names] (set! suites (copy names)))
    (^String/1 getProtocols [_] (copy protocols))
    (^void setProtocols [_ ^String/1 names] (set! protocols (copy names)))
    (^boolean getNeedClientAuth [_] (= :needed client-auth))
    (^void setNeedClientAuth [_ ^boolean needed?] (set! client-auth (when needed? :needed)))
    (^boolean getWantClientAuth [_] (= :wanted client-auth))
    (^void setWantClientAuth [_ ^boolean wanted?] (set! client-auth (when wanted? :wanted)))))
