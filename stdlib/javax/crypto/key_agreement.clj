(ns javax.crypto.key-agreement
  "Diffie-Hellman on elliptic curves."
  (:require [java.security.byte-arrays :as bytes]
            [java.security.der :as der]
            [java.security.keys :as keys]
            [java.security.provider :as provider]
            [kiln.class :refer [defclass]])
  (:import (java.security InvalidAlgorithmParameterException InvalidKeyException Key NoSuchAlgorithmException PrivateKey
                          Provider PublicKey SecureRandom)
           (java.security.interfaces ECKey XECKey)
           (java.security.spec AlgorithmParameterSpec NamedParameterSpec)
           (java.util Objects)
           (javax.crypto SecretKey ShortBufferException)
           (javax.crypto.spec SecretKeySpec)
           (kiln.lang KeyOperations)))

(defn- checked-operations ^KeyOperations [^Class family ^Class side key]
  (when-not (and (instance? family key) (instance? side key))
    (throw (InvalidKeyException. (str "Key must be a " (.getSimpleName side) " and an " (.getSimpleName family)))))
  (keys/operations key))

(defclass javax.crypto.KeyAgreement
  [^String algorithm ^Class family ^:unsynchronized-mutable ^KeyOperations own
   ^:unsynchronized-mutable ^SecureRandom random ^:unsynchronized-mutable ^bytes secret]
  (^:private new [_ ^String algorithm ^Class family])
  (^:static ^KeyAgreement getInstance [^String algorithm]
    (if-let [kind (provider/standard-name provider/key-agreements
                                          (Objects/requireNonNull algorithm "null algorithm name"))]
      (KeyAgreement. algorithm (if (= kind "ECDH") ECKey XECKey))
      (throw (NoSuchAlgorithmException. (str "Algorithm " algorithm " not available")))))
  (^:static ^KeyAgreement getInstance [^String algorithm ^String provider]
    (KeyAgreement/getInstance (provider/check-provider provider/key-agreements algorithm provider)))
  (^:static ^KeyAgreement getInstance [^String algorithm ^Provider provider]
    (KeyAgreement/getInstance (provider/check-provider provider/key-agreements algorithm provider)))
  (^String getAlgorithm [_] algorithm)
  (^Provider getProvider [_] (provider/provider-of provider/key-agreements algorithm))

  (^void init [this ^Key key] (.init this key nil nil))
  (^void init [this ^Key key ^SecureRandom source] (.init this key nil source))
  (^void init [this ^Key key ^AlgorithmParameterSpec parameters] (.init this key parameters nil))
  (^void init [_ ^Key key ^AlgorithmParameterSpec parameters ^SecureRandom source]
    (when (and parameters (not (and (= family XECKey) (instance? NamedParameterSpec parameters)
                                    (.equalsIgnoreCase "X25519" (.getName ^NamedParameterSpec parameters)))))
      (throw (InvalidAlgorithmParameterException. "Parameters not supported")))
    (set! own (checked-operations family PrivateKey key))
    (set! random source)
    (set! secret nil))
  (^Key doPhase [_ ^Key key ^boolean last?]
    (cond (nil? own) (throw (IllegalStateException. "Not initialized"))
          secret (throw (IllegalStateException. "Phase already executed"))
          (not last?) (throw (IllegalStateException. "Only two party agreement supported, lastPhase must be true")))
    (let [ours own, theirs (checked-operations family PublicKey key)]
      (set! secret (der/rethrow-as InvalidKeyException "" (locking ours (.agree ours theirs random))))
      nil))

  (^:private ^bytes agreed [_] (or secret (throw (IllegalStateException. "Not initialized correctly"))))
  (^bytes generateSecret [this]
    (let [result (.agreed this)]
      (set! secret nil)
      result))
  (^int generateSecret [this ^bytes output ^int offset]
    (let [size (alength (.agreed this)), room (- (alength output) offset)]
      (when (< room size) (throw (ShortBufferException. (str "Need " size " bytes, only " room " available"))))
      (bytes/put! (.generateSecret this) output offset)))
  (^SecretKey generateSecret [this ^String kind]
    (when-not (some #(.equalsIgnoreCase ^String % kind) ["Generic" "TlsPremasterSecret"])
      (throw (NoSuchAlgorithmException. (str "Unsupported secret key algorithm: " kind))))
    (SecretKeySpec. (.generateSecret this) kind)))
