(ns java.security.key-pair-generator
  (:require [java.security.curves :as curves]
            [java.security.der :as der]
            [java.security.keys :as keys]
            [java.security.provider :as provider]
            [kiln.class :refer [defclass]])
  (:import (java.security InvalidAlgorithmParameterException InvalidParameterException KeyPair Provider SecureRandom)
           (java.security.curves NamedCurve)
           (java.security.spec AlgorithmParameterSpec NamedParameterSpec RSAKeyGenParameterSpec)
           (kiln.lang KeyOperations)))

;; A choice is an RSAKeyGenParameterSpec, a NamedCurve or :x25519.

(defn- checked-rsa [^RSAKeyGenParameterSpec spec]
  (let [size (.getKeysize spec), exponent (.getPublicExponent spec)]
    (when-not (and (<= 1024 size 8192) (even? size))
      (der/malformed "The size of an RSA key must be even, and from 1024 to 8192 bits"))
    (when-not (and (odd? exponent) (<= 3 exponent Integer/MAX_VALUE))
      (der/malformed "The public exponent must be an odd int, and 3 or larger"))
    spec))

(defn- choice-of-size [family size]
  (or (case family
        "RSA" (checked-rsa (RSAKeyGenParameterSpec. size RSAKeyGenParameterSpec/F4))
        "EC" (curves/of-size size)
        (when (= size 255) :x25519))
      (der/malformed (str "Unsupported key size: " size))))

(defn- choice-of-spec [family spec]
  (let [named (when (instance? NamedParameterSpec spec) (.getName ^NamedParameterSpec spec))]
    (or (case family
          "RSA" (when (instance? RSAKeyGenParameterSpec spec) (checked-rsa spec))
          "EC" (curves/described-by spec)
          (when (.equalsIgnoreCase "X25519" named) :x25519))
        (der/malformed (if named (str "Curve not supported: " named) (str "Unsupported parameters for " family))))))

(defn- generate ^KeyPair [choice ^SecureRandom random]
  (let [pair (fn [^KeyOperations made decode-private]
               (KeyPair. (keys/decode-public (.publicEncoding made)) (decode-private (.privateEncoding made))))]
    (condp instance? choice
      RSAKeyGenParameterSpec (let [^RSAKeyGenParameterSpec spec choice]
                               (pair (KeyOperations/generateRsa (.getKeysize spec) (long (.getPublicExponent spec))
                                                                random)
                                     keys/rsa-private))
      NamedCurve (pair (KeyOperations/generateOnCurve (.-name ^NamedCurve choice) random)
                       #(keys/ec-private choice (BigInteger. 1 (der/octets (second (der/items (der/parse %)))))))
      (pair (KeyOperations/generateOnCurve "x25519" random) keys/decode-private))))

(defclass java.security.KeyPairGenerator
  [^String algorithm ^String family ^:unsynchronized-mutable choice ^:unsynchronized-mutable ^SecureRandom random]
  (^:private new [_ ^String algorithm ^String family]
    (set! choice (choice-of-size family (case family "RSA" 3072, "EC" 384, 255))))
  (^:static ^KeyPairGenerator getInstance [^String algorithm]
    (KeyPairGenerator. algorithm (provider/require-algorithm provider/key-pairs "KeyPairGenerator" algorithm)))
  (^:static ^KeyPairGenerator getInstance [^String algorithm ^String provider]
    (KeyPairGenerator/getInstance (provider/check-provider provider/key-pairs algorithm provider)))
  (^:static ^KeyPairGenerator getInstance [^String algorithm ^Provider provider]
    (KeyPairGenerator/getInstance (provider/check-provider provider/key-pairs algorithm provider)))
  (^String getAlgorithm [_] algorithm)
  (^Provider getProvider [_] (provider/provider-of provider/key-pairs algorithm))

  (^void initialize [this ^int size] (.initialize this size nil))
  (^void initialize [_ ^int size ^SecureRandom source]
    (set! choice (der/rethrow-as InvalidParameterException "" (choice-of-size family size)))
    (set! random source))
  (^void initialize [this ^AlgorithmParameterSpec spec] (.initialize this spec nil))
  (^void initialize [_ ^AlgorithmParameterSpec spec ^SecureRandom source]
    (set! choice (der/rethrow-as InvalidAlgorithmParameterException "" (choice-of-spec family spec)))
    (set! random source))
  (^KeyPair generateKeyPair [_] (generate choice random))
  (^KeyPair genKeyPair [this] (.generateKeyPair this)))
