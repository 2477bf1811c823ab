(ns javax.net.ssl.other-classes
  "The abstract managers of keys and of trust."
  (:require [kiln.class :refer [defclass]])
  (:import (java.net Socket)
           (java.security Principal PrivateKey)
           (java.security.cert X509Certificate)
           (javax.net.ssl SSLEngine X509KeyManager X509TrustManager)))

(defclass ^:final javax.net.ssl.StandardConstants []
  (^:private new [_])
  (def ^int SNI_HOST_NAME 0))

(defclass ^:abstract javax.net.ssl.X509ExtendedTrustManager []
  X509TrustManager
  (new [_])
  (^:abstract ^X509Certificate/1 getAcceptedIssuers [_])
  (^:abstract ^void checkClientTrusted [_ ^X509Certificate/1 chain ^String kind])
  (^:abstract ^void checkClientTrusted [_ ^X509Certificate/1 chain ^String kind ^Socket socket])
  (^:abstract ^void checkClientTrusted [_ ^X509Certificate/1 chain ^String kind ^SSLEngine engine])
  (^:abstract ^void checkServerTrusted [_ ^X509Certificate/1 chain ^String kind])
  (^:abstract ^void checkServerTrusted [_ ^X509Certificate/1 chain ^String kind ^Socket socket])
  (^:abstract ^void checkServerTrusted [_ ^X509Certificate/1 chain ^String kind ^SSLEngine engine]))

(defclass ^:abstract javax.net.ssl.X509ExtendedKeyManager []
  X509KeyManager
  (new [_])
  (^:abstract ^String/1 getClientAliases [_ ^String kind ^Principal/1 issuers])
  (^:abstract ^String/1 getServerAliases [_ ^String kind ^Principal/1 issuers])
  (^:abstract ^String chooseClientAlias [_ ^String/1 kinds ^Principal/1 issuers ^Socket socket])
  (^:abstract ^String chooseServerAlias [_ ^String kind ^Principal/1 issuers ^Socket socket])
  (^:abstract ^X509Certificate/1 getCertificateChain [_ ^String alias])
  (^:abstract ^PrivateKey getPrivateKey [_ ^String alias])
  (^String chooseEngineClientAlias [_ ^String/1 _kinds ^Principal/1 _issuers ^SSLEngine _engine] nil)
  (^String chooseEngineServerAlias [_ ^String _kind ^Principal/1 _issuers ^SSLEngine _engine] nil))
