(ns javax.net.ssl.trust-manager-factory
  (:require [java.security.provider :as provider]
            [javax.net.ssl.internal.anchors :as anchors]
            [javax.net.ssl.internal.trust]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException)
           (java.security KeyStore KeyStoreException Provider Security)
           (javax.net.ssl TrustManager)
           (javax.net.ssl.internal.trust AnchoredTrustManager)))

(defn- named-trust-store []
  (try (first (anchors/named-store "javax.net.ssl.trustStore"))
       (catch IOException cause (throw (KeyStoreException. (str "problem accessing trust store: " cause) cause)))))

(defclass javax.net.ssl.TrustManagerFactory [^String algorithm ^:volatile-mutable manager]
  (^:private new [_ ^String algorithm])
  (^:static ^String getDefaultAlgorithm [] (Security/getProperty "ssl.TrustManagerFactory.algorithm"))
  (^:static ^TrustManagerFactory getInstance [^String algorithm]
    (provider/require-algorithm provider/manager-factories "TrustManagerFactory" algorithm)
    (TrustManagerFactory. algorithm))
  (^:static ^TrustManagerFactory getInstance [^String algorithm ^String provider]
    (TrustManagerFactory. (provider/check-provider provider/manager-factories algorithm provider)))
  (^:static ^TrustManagerFactory getInstance [^String algorithm ^Provider provider]
    (TrustManagerFactory. (provider/check-provider provider/manager-factories algorithm provider)))
  (^String getAlgorithm [_] algorithm)
  (^Provider getProvider [_] (provider/provider-of provider/manager-factories algorithm))

  (^void init [_ ^KeyStore store]
    (set! manager (AnchoredTrustManager. (some-> (or store (named-trust-store)) anchors/in-store anchors/by-subject))))
  (^TrustManager/1 getTrustManagers [_]
    (into-array TrustManager
                [(or manager (throw (IllegalStateException. "TrustManagerFactoryImpl is not initialized")))])))
