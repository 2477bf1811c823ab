(ns javax.net.ssl.extended-ssl-session
  (:require [kiln.class :refer [defclass]])
  (:import (java.security Principal)
           (java.security.cert Certificate X509Certificate)
           (java.util Collections List Map)
           (java.util.concurrent ConcurrentHashMap)
           (javax.net.ssl SSLPeerUnverifiedException SSLSession SSLSessionContext)))

(def ^:const largest-plaintext 16384)
(def ^:const largest-record 16709)

(defn- subject-of [chain] (some-> ^X509Certificate (first chain) .getSubjectX500Principal))
(defn- peer-chain [facts] (or (:peer-chain facts) (throw (SSLPeerUnverifiedException. "peer not authenticated"))))
(defn- present [argument] (if (nil? argument) (throw (IllegalArgumentException. "argument can not be null")) argument))

;; `facts` is an atom of a map, which a handshake fills as it goes.
(defclass javax.net.ssl.ExtendedSSLSession [facts ^Map values]
  SSLSession
  (^:private new [_ facts] (set! values (ConcurrentHashMap.)))
  (^String getProtocol [_] (:protocol @facts "NONE"))
  (^String getCipherSuite [_] (:suite @facts "SSL_NULL_WITH_NULL_NULL"))
  (^String getPeerHost [_] (:host @facts))
  (^int getPeerPort [_] (:port @facts -1))
  (^List getRequestedServerNames [_] (or (:server-names @facts) (Collections/emptyList)))
  (^Certificate/1 getPeerCertificates [_] (into-array X509Certificate (peer-chain @facts)))
  (^Principal getPeerPrincipal [_] (subject-of (peer-chain @facts)))
  (^Certificate/1 getLocalCertificates [_] (some->> (:local-chain @facts) (into-array X509Certificate)))
  (^Principal getLocalPrincipal [_] (subject-of (:local-chain @facts)))
  (^bytes getId [_] (byte-array (:id @facts [])))
  (^long getCreationTime [_] (:created @facts))
  ;; A session is never resumed, so it is used once and kept nowhere.
  (^long getLastAccessedTime [_] (:created @facts))
  (^SSLSessionContext getSessionContext [_] nil)
  (^boolean isValid [_] (:valid? @facts false))
  (^void invalidate [_] (swap! facts assoc :valid? false))
  (^int getApplicationBufferSize [_] largest-plaintext)
  (^int getPacketBufferSize [_] largest-record)
  (getValue [_ ^String name] (.get values (present name)))
  (^void putValue [_ ^String name value] (.put values (present name) (present value)))
  (^void removeValue [_ ^String name] (.remove values (present name)))
  (^String/1 getValueNames [_] (into-array String (.keySet values)))
  (toString [this] (str "Session(" (.getCreationTime this) "|" (.getCipherSuite this) ")")))

(defn new-session ^SSLSession [facts]
  (swap! facts assoc :created (System/currentTimeMillis))
  (ExtendedSSLSession. facts))
