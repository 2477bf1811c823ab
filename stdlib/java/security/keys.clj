(ns java.security.keys
  "Public and private keys, and their encodings: X.509 for the one and PKCS #8 for the other."
  (:require [java.security.byte-arrays :as bytes]
            [java.security.curves :as curves]
            [java.security.der :as der]
            [kiln.class :refer [defclass]])
  (:import (java.security InvalidKeyException Key PrivateKey PublicKey)
           (java.security.curves NamedCurve)
           (java.security.interfaces ECPrivateKey ECPublicKey RSAPrivateCrtKey RSAPublicKey XECPrivateKey XECPublicKey)
           (java.security.spec AlgorithmParameterSpec ECParameterSpec ECPoint NamedParameterSpec)
           (java.util Arrays Optional)
           (javax.security.auth DestroyFailedException)
           (kiln.lang KeyOperations)))

(def ^:private ^:const rsa-oid "1.2.840.113549.1.1.1")
(def ^:private ^:const ec-oid "1.2.840.10045.2.1")
(def ^:private ^:const x25519-oid "1.3.101.110")
(def ^:private ^:const x25519-width 32)
(def ^:private ^:const uncompressed-point 4)

(def ^:private other-algorithms
  {"1.3.101.112" "EdDSA", "1.3.101.113" "EdDSA", "1.2.840.10040.4.1" "DSA", "1.2.840.113549.1.1.10" "RSASSA-PSS",
   "1.2.840.10045.2.1" "EC", "1.3.101.111" "XDH"})

(defn- load-operations ^KeyOperations [^Key key]
  (let [encoded (or (.getEncoded key) (throw (InvalidKeyException. "The key has no encoding")))]
    (der/rethrow-as InvalidKeyException ""
      (if (instance? PrivateKey key) (KeyOperations/ofPrivate encoded) (KeyOperations/ofPublic encoded)))))

(defclass ^:abstract EncodedKey [^String algorithm ^bytes encoded ^:volatile-mutable ^KeyOperations loaded]
  Key
  (new [_ ^String algorithm ^bytes encoded])
  (^String getAlgorithm [_] algorithm)
  (^String getFormat [this] (if (instance? PrivateKey this) "PKCS#8" "X.509"))
  (^bytes getEncoded [_] (aclone encoded))
  (^:private ^KeyOperations operations [this] (or loaded (set! loaded (load-operations this))))
  (^void destroy [_] (throw (DestroyFailedException.)))
  (^boolean isDestroyed [_] false)
  (equals [_ other] (and (instance? Key other) (Arrays/equals encoded (.getEncoded ^Key other))))
  (hashCode [_] (Arrays/hashCode encoded))
  (toString [this] (str algorithm (if (instance? PrivateKey this) " private key" " public key"))))

(defn operations
  "The library's form of any key. Hold its monitor while you use it."
  ^KeyOperations [key]
  (if (instance? EncodedKey key) (.operations ^EncodedKey key) (load-operations key)))

(defclass ^:final RsaPublicKey [^BigInteger modulus ^BigInteger exponent] :extends EncodedKey
  RSAPublicKey
  (new [_ ^bytes encoded ^BigInteger modulus ^BigInteger exponent] (super/new "RSA" encoded))
  (^BigInteger getModulus [_] modulus)
  (^BigInteger getPublicExponent [_] exponent)
  (^AlgorithmParameterSpec getParams [_] nil))

(defclass ^:final RsaPrivateKey [numbers] :extends EncodedKey
  RSAPrivateCrtKey
  (new [_ ^bytes encoded numbers] (super/new "RSA" encoded))
  (^BigInteger getModulus [_] (nth numbers 0))
  (^BigInteger getPublicExponent [_] (nth numbers 1))
  (^BigInteger getPrivateExponent [_] (nth numbers 2))
  (^BigInteger getPrimeP [_] (nth numbers 3))
  (^BigInteger getPrimeQ [_] (nth numbers 4))
  (^BigInteger getPrimeExponentP [_] (nth numbers 5))
  (^BigInteger getPrimeExponentQ [_] (nth numbers 6))
  (^BigInteger getCrtCoefficient [_] (nth numbers 7))
  (^AlgorithmParameterSpec getParams [_] nil))

(defclass ^:final EcPublicKey [^NamedCurve curve ^ECPoint point] :extends EncodedKey
  ECPublicKey
  (new [_ ^bytes encoded ^NamedCurve curve ^ECPoint point] (super/new "EC" encoded))
  (^ECPoint getW [_] point)
  (^ECParameterSpec getParams [_] curve))

(defclass ^:final EcPrivateKey [^NamedCurve curve ^BigInteger scalar] :extends EncodedKey
  ECPrivateKey
  (new [_ ^bytes encoded ^NamedCurve curve ^BigInteger scalar] (super/new "EC" encoded))
  (^BigInteger getS [_] scalar)
  (^ECParameterSpec getParams [_] curve))

(defclass ^:final X25519PublicKey [^BigInteger u] :extends EncodedKey
  XECPublicKey
  (new [_ ^bytes encoded ^BigInteger u] (super/new "XDH" encoded))
  (^BigInteger getU [_] u)
  (^AlgorithmParameterSpec getParams [_] NamedParameterSpec/X25519))

(defclass ^:final X25519PrivateKey [^bytes scalar] :extends EncodedKey
  XECPrivateKey
  (new [_ ^bytes encoded ^bytes scalar] (super/new "XDH" encoded))
  (^Optional getScalar [_] (Optional/of (aclone scalar)))
  (^AlgorithmParameterSpec getParams [_] NamedParameterSpec/X25519))

;; A certificate may hold a key that Kiln can do nothing with.
(defclass ^:final OtherPublicKey [] :extends EncodedKey
  PublicKey
  (new [_ ^String algorithm ^bytes encoded] (super/new algorithm encoded))
  (^AlgorithmParameterSpec getParams [_] nil))

;;; Decoding

(defn- reversed ^bytes [^bytes source] (byte-array (reverse source)))

(defn- sized ^bytes [^bytes value ^long width]
  (if (== width (alength value)) value (der/malformed "The key has the wrong length")))

(defn- curve-in ^NamedCurve [parameter]
  (when (== der/oid-tag (der/tag-of parameter)) (curves/named (der/oid parameter))))

(defn- decode-point ^ECPoint [^NamedCurve curve value]
  (let [width (.-width curve), value (sized value (inc (* 2 width)))]
    (when-not (== uncompressed-point (aget value 0)) (der/malformed "Only uncompressed points are supported"))
    (ECPoint. (BigInteger. 1 (bytes/slice value 1 (inc width)))
              (BigInteger. 1 (bytes/slice value (inc width) (alength value))))))

(defn decode-public ^PublicKey [source]
  (let [whole (der/parse source), encoded (der/encoding whole)
        [algorithm value] (der/items whole)
        [id parameter] (der/items algorithm)
        oid (der/oid id), value (der/bits value)]
    (cond (= oid rsa-oid) (let [[n e] (der/items (der/parse value))]
                            (RsaPublicKey. encoded (der/integer n) (der/integer e)))
          (and (= oid ec-oid) (curve-in parameter))
          (EcPublicKey. encoded (curve-in parameter) (decode-point (curve-in parameter) value))
          (= oid x25519-oid)
          (X25519PublicKey. encoded (.clearBit (BigInteger. 1 (reversed (sized value x25519-width))) 255))
          :else (OtherPublicKey. (other-algorithms oid oid) encoded))))

(defn decode-private ^PrivateKey [source]
  (let [whole (der/parse source), encoded (der/encoding whole)
        [_ algorithm value] (der/items whole)
        [id parameter] (der/items algorithm)
        oid (der/oid id), value (der/parse (der/octets value))]
    (cond (= oid rsa-oid) (let [parts (der/items value)]
                            (RsaPrivateKey. encoded (mapv #(der/integer (get parts %)) (range 1 9))))
          (and (= oid ec-oid) (curve-in parameter))
          (EcPrivateKey. encoded (curve-in parameter) (BigInteger. 1 (der/octets (second (der/items value)))))
          (= oid x25519-oid) (X25519PrivateKey. encoded (sized (der/octets value) x25519-width))
          :else (der/malformed (str "This kind of " (other-algorithms oid oid) " key is not supported")))))

;;; Making keys from their numbers

(defn- rsa-algorithm [] (der/encode-sequence (der/encode-oid rsa-oid) (der/encode der/null-tag)))
(defn- ec-algorithm [^NamedCurve curve] (der/encode-sequence (der/encode-oid ec-oid) (der/encode-oid (.-oid curve))))
(defn- x25519-algorithm [] (der/encode-sequence (der/encode-oid x25519-oid)))

(defn- public-key [algorithm value] (decode-public (der/encode-sequence algorithm (der/encode-bits value))))

(defn- private-key [algorithm value]
  (decode-private (der/encode-sequence (der/encode-integer 0) algorithm (der/encode-octets value))))

(defn- unsigned ^bytes [^BigInteger number ^long width]
  (when (or (neg? (.signum number)) (> (.bitLength number) (* 8 width))) (der/malformed "A number is out of range"))
  (bytes/fit (.toByteArray number) width))

(defn encode-integers ^bytes [numbers] (apply der/encode-sequence (map der/encode-integer numbers)))

(defn rsa-public [modulus exponent] (public-key (rsa-algorithm) (encode-integers [modulus exponent])))
(defn rsa-private "From the encoding of PKCS #1." [encoded] (private-key (rsa-algorithm) encoded))

(defn ec-public [^NamedCurve curve ^ECPoint point]
  (public-key (ec-algorithm curve)
              (bytes/join [(byte-array [uncompressed-point])
                           (unsigned (.getAffineX point) (.-width curve))
                           (unsigned (.getAffineY point) (.-width curve))])))

(defn ec-private [^NamedCurve curve scalar]
  (private-key (ec-algorithm curve)
               (der/encode-sequence (der/encode-integer 1) (der/encode-octets (unsigned scalar (.-width curve))))))

(defn x25519-public [u] (public-key (x25519-algorithm) (reversed (unsigned u x25519-width))))
(defn x25519-private [scalar] (private-key (x25519-algorithm) (der/encode-octets scalar)))
