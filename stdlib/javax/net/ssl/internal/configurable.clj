(ns javax.net.ssl.internal.configurable
  "The settings that SSLSocket, SSLServerSocket and SSLEngine have alike, with no supertype in common.

  Settings are the choices of an SSLParameters, and also :client?, :creates-sessions?, the :key-manager,
  :trust-manager and :random of their context, and its :client-protocols."
  (:require [javax.net.ssl.ssl-parameters :refer [choices-of parameters-of]]
            [kiln.class :refer [defclass]])
  (:import (javax.net.ssl SSLParameters)))

;; Each table has the numbers that IANA gives, in the order of preference.
(def protocols [["TLSv1.3" 3] ["TLSv1.2" 2]])

(def suites
  [["TLS_AES_256_GCM_SHA384" 0x1302] ["TLS_AES_128_GCM_SHA256" 0x1301] ["TLS_CHACHA20_POLY1305_SHA256" 0x1303]
   ["TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384" 0xC02C] ["TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256" 0xC02B]
   ["TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256" 0xCCA9] ["TLS_ECDHE_RSA_WITH_AES_256_GCM_SHA384" 0xC030]
   ["TLS_ECDHE_RSA_WITH_CHACHA20_POLY1305_SHA256" 0xCCA8] ["TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256" 0xC02F]
   ["TLS_ECDHE_ECDSA_WITH_AES_256_CBC_SHA384" 0xC024] ["TLS_ECDHE_RSA_WITH_AES_256_CBC_SHA384" 0xC028]
   ["TLS_ECDHE_ECDSA_WITH_AES_128_CBC_SHA256" 0xC023] ["TLS_ECDHE_RSA_WITH_AES_128_CBC_SHA256" 0xC027]])

(def groups [["x25519" 29] ["secp256r1" 23] ["secp384r1" 24] ["secp521r1" 25]])

(def schemes
  [["ecdsa_secp256r1_sha256" 0x0403] ["ecdsa_secp384r1_sha384" 0x0503] ["ecdsa_secp521r1_sha512" 0x0603]
   ["rsa_pss_rsae_sha256" 0x0804] ["rsa_pss_rsae_sha384" 0x0805] ["rsa_pss_rsae_sha512" 0x0806]
   ["rsa_pkcs1_sha256" 0x0401] ["rsa_pkcs1_sha384" 0x0501] ["rsa_pkcs1_sha512" 0x0601]])

(defn names-in [table] (mapv first table))
(defn supported ^String/1 [table] (into-array String (names-in table)))
(defn name-of [table code] (some (fn [[known number]] (when (== number code) known)) table))

(defn codes-of
  "The numbers of those of the names that are supported. Nil stands for all."
  [table names]
  (keep (into {} table) (distinct (or names (names-in table)))))

(defn enabled-protocols [settings]
  (or (:protocols settings) (when (:client? settings) (:client-protocols settings)) (names-in protocols)))

;; Like those that the JVM has disabled, other suites and older protocols can be named, but are never agreed on.
(defn- checked-names [names plausible? complaint]
  (when (nil? names) (throw (IllegalArgumentException. (str complaint "s cannot be null"))))
  (doseq [each names]
    (when-not (and each (plausible? each))
      (throw (IllegalArgumentException. (str "Unsupported " complaint ": " each)))))
  (into [] names))

(defn with-suites [settings names]
  (assoc settings :suites
         (checked-names names #(or (.startsWith ^String % "TLS_") (.startsWith ^String % "SSL_")) "CipherSuite")))

(defn with-protocols [settings names]
  (assoc settings :protocols
         (checked-names names #{"TLSv1.3" "TLSv1.2" "TLSv1.1" "TLSv1" "SSLv3" "SSLv2Hello"} "protocol")))

(defn with-parameters [settings ^SSLParameters parameters]
  (let [given (choices-of parameters)]
    (cond-> (into (dissoc settings :client-auth :own-order? :application-protocols) (remove (comp nil? val)) given)
      (:suites given) (with-suites (:suites given))
      (:protocols given) (with-protocols (:protocols given)))))

(defn parameters ^SSLParameters [settings]
  (parameters-of (assoc (select-keys settings [:groups :schemes :application-protocols :client-auth :identification
                                               :server-names :matchers :own-order?])
                        :suites (or (:suites settings) (names-in suites))
                        :protocols (enabled-protocols settings))))

(defn- members []
  '[(^String/1 getSupportedCipherSuites [_] (configurable/supported configurable/suites))
    (^String/1 getSupportedProtocols [_] (configurable/supported configurable/protocols))
    (^String/1 getEnabledCipherSuites [_] (.getCipherSuites (configurable/parameters @settings)))
    (^void setEnabledCipherSuites [_ ^String/1 names] (swap! settings configurable/with-suites names))
    (^String/1 getEnabledProtocols [_] (.getProtocols (configurable/parameters @settings)))
    (^void setEnabledProtocols [_ ^String/1 names] (swap! settings configurable/with-protocols names))
    (^boolean getNeedClientAuth [_] (= :need (:client-auth @settings)))
    (^void setNeedClientAuth [_ ^boolean need?] (swap! settings assoc :client-auth (when need? :need)))
    (^boolean getWantClientAuth [_] (= :want (:client-auth @settings)))
    (^void setWantClientAuth [_ ^boolean want?] (swap! settings assoc :client-auth (when want? :want)))
    (^boolean getUseClientMode [_] (boolean (:client? @settings)))
    (^void setUseClientMode [_ ^boolean client?]
     (when (:begun? @settings) (throw (IllegalArgumentException. "Cannot change mode after SSL traffic has started")))
     (swap! settings assoc :client? client?))
    (^boolean getEnableSessionCreation [_] (:creates-sessions? @settings true))
    (^void setEnableSessionCreation [_ ^boolean creates?] (swap! settings assoc :creates-sessions? creates?))
    (^javax.net.ssl.SSLParameters getSSLParameters [_] (configurable/parameters @settings))
    (^void setSSLParameters [_ ^javax.net.ssl.SSLParameters given]
      (swap! settings configurable/with-parameters given))])

(defmacro declare-configurable
  "A defclass that also has the methods for the settings, as abstract ones."
  [& parts]
  `(defclass ~@parts ~@(for [[method params] (members)] (list (vary-meta method assoc :abstract true) params))))

(defmacro defconfigurable
  "A defclass that also implements the methods for the settings. It must have an atom of them in its field `settings`,
  and its namespace must know this one as `configurable`."
  [& parts]
  `(defclass ~@parts ~@(members)))
