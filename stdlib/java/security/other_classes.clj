(ns java.security.other-classes
  (:require [kiln.class :refer [defclass]])
  (:import (java.security PrivateKey PublicKey)))

(defclass ^:final java.security.KeyPair [^PublicKey public-key ^PrivateKey private-key]
  java.io.Serializable
  java.security.DEREncodable
  (new [_ ^PublicKey public-key ^PrivateKey private-key])
  (^PublicKey getPublic [_] public-key)
  (^PrivateKey getPrivate [_] private-key))
