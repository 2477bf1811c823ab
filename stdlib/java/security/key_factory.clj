(ns java.security.key-factory
  (:require [java.security.curves :as curves]
            [java.security.der :as der]
            [java.security.keys :as keys]
            [java.security.provider :as provider]
            [kiln.class :refer [defclass]])
  (:import (java.security InvalidKeyException Key PrivateKey Provider PublicKey)
           (java.security.interfaces ECKey ECPrivateKey ECPublicKey RSAKey RSAPrivateCrtKey RSAPublicKey XECKey
                                     XECPrivateKey XECPublicKey)
           (java.security.spec ECPrivateKeySpec ECPublicKeySpec InvalidKeySpecException KeySpec NamedParameterSpec
                               PKCS8EncodedKeySpec RSAPrivateCrtKeySpec RSAPrivateKeySpec RSAPublicKeySpec
                               X509EncodedKeySpec XECPrivateKeySpec XECPublicKeySpec)
           (kiln.lang KeyOperations)))

(defn- curve-of [params] (or (curves/described-by params) (der/malformed "The curve is not supported")))

(defn- check-x25519 [params]
  (when-not (and (instance? NamedParameterSpec params)
                 (.equalsIgnoreCase "X25519" (.getName ^NamedParameterSpec params)))
    (der/malformed "Only X25519 is supported")))

(defn- complete-rsa
  "The library needs the public exponent, which is nearly always one of a few."
  [^RSAPrivateKeySpec spec]
  (or (some #(try (.privateEncoding (KeyOperations/ofRsaExponents (.toByteArray (.getModulus spec))
                                                                  (.toByteArray (BigInteger/valueOf (long %)))
                                                                  (.toByteArray (.getPrivateExponent spec))))
                  (catch IllegalArgumentException _ nil))
            [65537 3 17])
      (der/malformed "An RSAPrivateCrtKeySpec is needed, since the public exponent is not a usual one")))

(defn- public-key-of [spec]
  (condp instance? spec
    X509EncodedKeySpec (keys/decode-public (.getEncoded ^X509EncodedKeySpec spec))
    RSAPublicKeySpec (let [^RSAPublicKeySpec spec spec] (keys/rsa-public (.getModulus spec) (.getPublicExponent spec)))
    ECPublicKeySpec (let [^ECPublicKeySpec spec spec] (keys/ec-public (curve-of (.getParams spec)) (.getW spec)))
    XECPublicKeySpec (let [^XECPublicKeySpec spec spec]
                       (check-x25519 (.getParams spec))
                       (keys/x25519-public (.getU spec)))
    (der/malformed "This is not the specification of a public key")))

(defn- private-key-of [spec]
  (condp instance? spec
    PKCS8EncodedKeySpec (keys/decode-private (.getEncoded ^PKCS8EncodedKeySpec spec))
    RSAPrivateCrtKeySpec (let [^RSAPrivateCrtKeySpec s spec]
                           (keys/rsa-private
                            (keys/encode-integers
                             [0 (.getModulus s) (.getPublicExponent s) (.getPrivateExponent s) (.getPrimeP s)
                              (.getPrimeQ s) (.getPrimeExponentP s) (.getPrimeExponentQ s) (.getCrtCoefficient s)])))
    RSAPrivateKeySpec (keys/rsa-private (complete-rsa spec))
    ECPrivateKeySpec (let [^ECPrivateKeySpec spec spec] (keys/ec-private (curve-of (.getParams spec)) (.getS spec)))
    XECPrivateKeySpec (let [^XECPrivateKeySpec spec spec]
                        (check-x25519 (.getParams spec))
                        (keys/x25519-private (.getScalar spec)))
    (der/malformed "This is not the specification of a private key")))

(defn- numbers-of [key]
  (condp instance? key
    RSAPublicKey (let [^RSAPublicKey k key] (RSAPublicKeySpec. (.getModulus k) (.getPublicExponent k)))
    RSAPrivateCrtKey (let [^RSAPrivateCrtKey k key]
                       (RSAPrivateCrtKeySpec. (.getModulus k) (.getPublicExponent k) (.getPrivateExponent k)
                                              (.getPrimeP k) (.getPrimeQ k) (.getPrimeExponentP k)
                                              (.getPrimeExponentQ k) (.getCrtCoefficient k)))
    ECPublicKey (ECPublicKeySpec. (.getW ^ECPublicKey key) (.getParams ^ECKey key))
    ECPrivateKey (ECPrivateKeySpec. (.getS ^ECPrivateKey key) (.getParams ^ECKey key))
    XECPublicKey (XECPublicKeySpec. (.getParams ^XECKey key) (.getU ^XECPublicKey key))
    XECPrivateKey (XECPrivateKeySpec. (.getParams ^XECKey key) ^bytes (.get (.getScalar ^XECPrivateKey key)))))

(defn- encoding-of [^Key key]
  (if (instance? PrivateKey key) (PKCS8EncodedKeySpec. (.getEncoded key)) (X509EncodedKeySpec. (.getEncoded key))))

(defn- checked [key algorithm]
  (let [family (provider/standard-name provider/key-pairs algorithm)]
    (when-not (instance? (case family "RSA" RSAKey, "EC" ECKey, XECKey) key)
      (der/malformed (str "This is not a supported " family " key")))
    (when (and (= family "RSA") (< (.bitLength (.getModulus ^RSAKey key)) 505))
      (der/malformed "RSA keys must be at least 512 bits long"))
    key))

(defclass java.security.KeyFactory [^String algorithm]
  (^:private new [_ ^String algorithm])
  (^:static ^KeyFactory getInstance [^String algorithm]
    (provider/require-algorithm provider/key-pairs "KeyFactory" algorithm)
    (KeyFactory. algorithm))
  (^:static ^KeyFactory getInstance [^String algorithm ^String provider]
    (KeyFactory. (provider/check-provider provider/key-pairs algorithm provider)))
  (^:static ^KeyFactory getInstance [^String algorithm ^Provider provider]
    (KeyFactory. (provider/check-provider provider/key-pairs algorithm provider)))
  (^String getAlgorithm [_] algorithm)
  (^Provider getProvider [_] (provider/provider-of provider/key-pairs algorithm))

  (^PublicKey generatePublic [_ ^KeySpec spec]
    (der/rethrow-as InvalidKeySpecException "" (checked (public-key-of spec) algorithm)))
  (^PrivateKey generatePrivate [_ ^KeySpec spec]
    (der/rethrow-as InvalidKeySpecException "" (checked (private-key-of spec) algorithm)))
  (^KeySpec getKeySpec [_ ^Key key ^Class wanted]
    (der/rethrow-as InvalidKeySpecException ""
      (or (first (filter #(instance? wanted %) [(numbers-of (checked key algorithm)) (encoding-of key)]))
          (der/malformed (str "This key has no " (.getName wanted))))))
  (^Key translateKey [_ ^Key key]
    (when (nil? key) (throw (InvalidKeyException. "Key must not be null")))
    (der/rethrow-as InvalidKeyException ""
      (checked ((if (instance? PrivateKey key) private-key-of public-key-of) (encoding-of key)) algorithm))))
