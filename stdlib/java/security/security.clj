(ns java.security.security
  (:require [java.security.provider :as provider]
            [kiln.class :refer [defclass]])
  (:import (java.security Provider)
           (java.util Collections HashSet Locale Set)
           (java.util.concurrent ConcurrentHashMap)))

(defclass ^:final java.security.Security []
  (^:private new [_])
  (def ^:private ^ConcurrentHashMap PROPERTIES
    (doto (ConcurrentHashMap.)
      (.put "crypto.policy" "unlimited")
      (.put "keystore.type" "pkcs12")
      (.put "ssl.KeyManagerFactory.algorithm" "SunX509")
      (.put "ssl.TrustManagerFactory.algorithm" "PKIX")))

  (^:static ^String getProperty [^String key] (.get Security/PROPERTIES key))
  (^:static ^void setProperty [^String key ^String value] (.put Security/PROPERTIES key value))
  (^:static ^Provider getProvider [^String name] (provider/named name))
  (^:static ^Provider/1 getProviders [] (into-array Provider (map provider/named provider/provider-names)))
  (^:static ^Provider/1 getProviders [^String filter]
    (let [dot (.indexOf filter ".")]
      (when (or (neg? dot) (.contains filter ":"))
        (throw (java.security.InvalidParameterException. "Only a filter such as Cipher.AES is supported")))
      (some->> (Security/getProviders)
               (filterv #(.getService ^Provider % (subs filter 0 dot) (subs filter (inc dot))))
               seq
               (into-array Provider))))
  (^:static ^Set getAlgorithms [^String wanted]
    (let [found (HashSet.)]
      (doseq [[^String type table] provider/services, :when (.equalsIgnoreCase type wanted)
              [_ & algorithms] table, [^String algorithm] algorithms]
        (.add found (.toUpperCase algorithm Locale/ROOT)))
      (Collections/unmodifiableSet found))))
