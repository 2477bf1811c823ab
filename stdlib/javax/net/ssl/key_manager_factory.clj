(ns javax.net.ssl.key-manager-factory
  (:require [java.security.provider :as provider]
            [kiln.class :refer [defclass]])
  (:import (java.net Socket)
           (java.security KeyStore Principal PrivateKey Provider Security)
           (java.security.cert X509Certificate)
           (javax.net.ssl KeyManager SSLEngine X509ExtendedKeyManager)))

(defn- identities-in [^KeyStore store password]
  (vec (for [^String alias (when store (enumeration-seq (.aliases store)))
             :let [chain (seq (.getCertificateChain store alias))]
             :when chain]
         {:alias alias, :chain chain, :key (.getKey store alias password)})))

(defn- aliases-for [identities kinds issuers]
  (seq (for [kind kinds
             {:keys [alias chain ^PrivateKey key]} identities
             :when (and (= kind (.getAlgorithm key))
                        (or (empty? issuers)
                            (some (set issuers) (map #(.getIssuerX500Principal ^X509Certificate %) chain))))]
         alias)))

(defn- identity-of [identities alias] (first (filter #(= alias (:alias %)) identities)))

;; Its choice does not depend on the connection.
(defclass ^:final StoredKeyManager [identities] :extends X509ExtendedKeyManager
  (^String/1 getClientAliases [this ^String kind ^Principal/1 issuers] (.getServerAliases this kind issuers))
  (^String/1 getServerAliases [_ ^String kind ^Principal/1 issuers]
    (some->> (aliases-for identities [kind] issuers) (into-array String)))
  (^String chooseClientAlias [_ ^String/1 kinds ^Principal/1 issuers ^Socket _socket]
    (first (aliases-for identities kinds issuers)))
  (^String chooseServerAlias [_ ^String kind ^Principal/1 issuers ^Socket _socket]
    (first (aliases-for identities [kind] issuers)))
  (^String chooseEngineClientAlias [this ^String/1 kinds ^Principal/1 issuers ^SSLEngine _engine]
    (.chooseClientAlias this kinds issuers nil))
  (^String chooseEngineServerAlias [this ^String kind ^Principal/1 issuers ^SSLEngine _engine]
    (.chooseServerAlias this kind issuers nil))
  (^X509Certificate/1 getCertificateChain [_ ^String alias]
    (some->> (:chain (identity-of identities alias)) (into-array X509Certificate)))
  (^PrivateKey getPrivateKey [_ ^String alias] (:key (identity-of identities alias))))

(defclass javax.net.ssl.KeyManagerFactory [^String algorithm ^:volatile-mutable manager]
  (^:private new [_ ^String algorithm])
  (^:static ^String getDefaultAlgorithm [] (Security/getProperty "ssl.KeyManagerFactory.algorithm"))
  (^:static ^KeyManagerFactory getInstance [^String algorithm]
    (provider/require-algorithm provider/manager-factories "KeyManagerFactory" algorithm)
    (KeyManagerFactory. algorithm))
  (^:static ^KeyManagerFactory getInstance [^String algorithm ^String provider]
    (KeyManagerFactory. (provider/check-provider provider/manager-factories algorithm provider)))
  (^:static ^KeyManagerFactory getInstance [^String algorithm ^Provider provider]
    (KeyManagerFactory. (provider/check-provider provider/manager-factories algorithm provider)))
  (^String getAlgorithm [_] algorithm)
  (^Provider getProvider [_] (provider/provider-of provider/manager-factories algorithm))

  (^void init [_ ^KeyStore store ^chars password] (set! manager (StoredKeyManager. (identities-in store password))))
  (^KeyManager/1 getKeyManagers [_]
    (into-array KeyManager [(or manager (throw (IllegalStateException. "KeyManagerFactoryImpl is not initialized")))])))
