(ns java.security.cert.certificate
  (:require [kiln.class :refer [defclass]])
  (:import (java.security Provider PublicKey)
           (java.util Arrays)))

(defclass ^:abstract java.security.cert.Certificate [^String type]
  java.io.Serializable
  (new [_ ^String type])
  (^:final ^String getType [_] type)
  (^:abstract ^bytes getEncoded [_])
  (^:abstract ^PublicKey getPublicKey [_])
  (^:abstract ^void verify [_ ^PublicKey key])
  (^:abstract ^void verify [_ ^PublicKey key ^String provider])
  (^void verify [_ ^PublicKey _key ^Provider _provider] (throw (UnsupportedOperationException.)))
  (equals [this other]
    (and (instance? java.security.cert.Certificate other)
         (Arrays/equals (.getEncoded this) (.getEncoded ^java.security.cert.Certificate other))))
  (hashCode [this] (Arrays/hashCode (.getEncoded this))))
