(ns java.security.spec.other-classes
  "The descriptions of keys and of algorithms' parameters."
  (:require [kiln.class :refer [defclass]])
  (:import (java.security.spec AlgorithmParameterSpec ECField KeySpec)
           (java.util Objects)))

;;; Encoded keys

(defclass ^:abstract java.security.spec.EncodedKeySpec [^bytes encoded ^String algorithm]
  KeySpec
  (new [_ ^bytes source] (set! encoded (aclone source)))
  (new [_ ^bytes source ^String algorithm]
    (when (.isEmpty ^String (Objects/requireNonNull algorithm "algorithm name may not be null"))
      (throw (IllegalArgumentException. "algorithm name may not be empty")))
    (set! encoded (aclone source)))
  (^String getAlgorithm [_] algorithm)
  (^bytes getEncoded [_] (aclone encoded))
  (^:abstract ^String getFormat [_]))

(defclass java.security.spec.PKCS8EncodedKeySpec [] :extends EncodedKeySpec
  java.security.DEREncodable
  (new [_ ^bytes source] (super/new source))
  (new [_ ^bytes source ^String algorithm] (super/new source algorithm))
  (^String getFormat [_] "PKCS#8"))

(defclass java.security.spec.X509EncodedKeySpec [] :extends EncodedKeySpec
  java.security.DEREncodable
  (new [_ ^bytes source] (super/new source))
  (new [_ ^bytes source ^String algorithm] (super/new source algorithm))
  (^String getFormat [_] "X.509"))

;;; RSA

(defclass java.security.spec.RSAPublicKeySpec [^BigInteger modulus ^BigInteger exponent ^AlgorithmParameterSpec params]
  KeySpec
  (new [_ ^BigInteger modulus ^BigInteger exponent])
  (new [_ ^BigInteger modulus ^BigInteger exponent ^AlgorithmParameterSpec params])
  (^BigInteger getModulus [_] modulus)
  (^BigInteger getPublicExponent [_] exponent)
  (^AlgorithmParameterSpec getParams [_] params))

(defclass java.security.spec.RSAPrivateKeySpec [^BigInteger modulus ^BigInteger exponent ^AlgorithmParameterSpec params]
  KeySpec
  (new [_ ^BigInteger modulus ^BigInteger exponent])
  (new [_ ^BigInteger modulus ^BigInteger exponent ^AlgorithmParameterSpec params])
  (^BigInteger getModulus [_] modulus)
  (^BigInteger getPrivateExponent [_] exponent)
  (^AlgorithmParameterSpec getParams [_] params))

(defclass java.security.spec.RSAPrivateCrtKeySpec
  [^BigInteger e ^BigInteger p ^BigInteger q ^BigInteger dp ^BigInteger dq ^BigInteger coefficient]
  :extends RSAPrivateKeySpec
  (new [_ ^BigInteger n ^BigInteger e ^BigInteger d ^BigInteger p ^BigInteger q ^BigInteger dp ^BigInteger dq
        ^BigInteger coefficient]
    (super/new n d))
  (^BigInteger getPublicExponent [_] e)
  (^BigInteger getPrimeP [_] p)
  (^BigInteger getPrimeQ [_] q)
  (^BigInteger getPrimeExponentP [_] dp)
  (^BigInteger getPrimeExponentQ [_] dq)
  (^BigInteger getCrtCoefficient [_] coefficient))

(defclass java.security.spec.RSAKeyGenParameterSpec [^int size ^BigInteger exponent]
  AlgorithmParameterSpec
  (def ^BigInteger F0 (BigInteger/valueOf 3))
  (def ^BigInteger F4 (BigInteger/valueOf 65537))
  (new [_ ^int size ^BigInteger exponent])
  (^int getKeysize [_] size)
  (^BigInteger getPublicExponent [_] exponent))

(defclass java.security.spec.MGF1ParameterSpec [^String digest]
  AlgorithmParameterSpec
  (def ^MGF1ParameterSpec SHA1 (MGF1ParameterSpec. "SHA-1"))
  (def ^MGF1ParameterSpec SHA224 (MGF1ParameterSpec. "SHA-224"))
  (def ^MGF1ParameterSpec SHA256 (MGF1ParameterSpec. "SHA-256"))
  (def ^MGF1ParameterSpec SHA384 (MGF1ParameterSpec. "SHA-384"))
  (def ^MGF1ParameterSpec SHA512 (MGF1ParameterSpec. "SHA-512"))
  (def ^MGF1ParameterSpec SHA512_224 (MGF1ParameterSpec. "SHA-512/224"))
  (def ^MGF1ParameterSpec SHA512_256 (MGF1ParameterSpec. "SHA-512/256"))
  (def ^MGF1ParameterSpec SHA3_224 (MGF1ParameterSpec. "SHA3-224"))
  (def ^MGF1ParameterSpec SHA3_256 (MGF1ParameterSpec. "SHA3-256"))
  (def ^MGF1ParameterSpec SHA3_384 (MGF1ParameterSpec. "SHA3-384"))
  (def ^MGF1ParameterSpec SHA3_512 (MGF1ParameterSpec. "SHA3-512"))
  (new [_ ^String digest] (Objects/requireNonNull digest "digest algorithm is null"))
  (^String getDigestAlgorithm [_] digest)
  (toString [_] (str "MGF1ParameterSpec[hashAlgorithm=" digest "]")))

(defclass java.security.spec.PSSParameterSpec
  [^String digest ^String mask ^AlgorithmParameterSpec mask-params ^int salt-size ^int trailer]
  AlgorithmParameterSpec
  (def ^int TRAILER_FIELD_BC 1)
  (def ^PSSParameterSpec DEFAULT (PSSParameterSpec. 20))
  (new [_ ^String digest ^String mask ^AlgorithmParameterSpec mask-params ^int salt-size ^int trailer]
    (Objects/requireNonNull digest "digest algorithm is null")
    (Objects/requireNonNull mask "mask generation function algorithm is null")
    (when (neg? salt-size) (throw (IllegalArgumentException. (str "negative saltLength value: " salt-size))))
    (when (neg? trailer) (throw (IllegalArgumentException. (str "negative trailerField: " trailer)))))
  (new [_ ^int size] (this/new "SHA-1" "MGF1" MGF1ParameterSpec/SHA1 size 1))
  (^String getDigestAlgorithm [_] digest)
  (^String getMGFAlgorithm [_] mask)
  (^AlgorithmParameterSpec getMGFParameters [_] mask-params)
  (^int getSaltLength [_] salt-size)
  (^int getTrailerField [_] trailer)
  (toString [_]
    (str "PSSParameterSpec[hashAlgorithm=" digest ", maskGenAlgorithm=" (or mask-params "null")
         ", saltLength=" salt-size ", trailerField=" trailer "]")))

;;; Elliptic curves

(defclass java.security.spec.NamedParameterSpec [^String name]
  AlgorithmParameterSpec
  (def ^NamedParameterSpec X25519 (NamedParameterSpec. "X25519"))
  (def ^NamedParameterSpec X448 (NamedParameterSpec. "X448"))
  (def ^NamedParameterSpec ED25519 (NamedParameterSpec. "Ed25519"))
  (def ^NamedParameterSpec ED448 (NamedParameterSpec. "Ed448"))
  (new [_ ^String name] (Objects/requireNonNull name "stdName must not be null"))
  (^String getName [_] name))

(defclass java.security.spec.ECGenParameterSpec [] :extends NamedParameterSpec
  (new [_ ^String curve] (super/new curve)))

(defclass java.security.spec.ECPoint [^BigInteger x ^BigInteger y]
  (def ^ECPoint POINT_INFINITY (ECPoint.))
  (^:private new [_])
  (new [_ ^BigInteger x ^BigInteger y]
    (when-not (and x y) (throw (NullPointerException. "affine coordinate x or y is null"))))
  (^BigInteger getAffineX [_] x)
  (^BigInteger getAffineY [_] y)
  (equals [_ other] (and (instance? ECPoint other) (= x (.-x ^ECPoint other)) (= y (.-y ^ECPoint other))))
  (hashCode [_] (if x (unchecked-int (bit-shift-left (.hashCode x) (bit-and (+ 5 (.hashCode y)) 31))) 0)))

(defclass java.security.spec.ECFieldFp [^BigInteger prime]
  ECField
  (new [_ ^BigInteger prime] (when-not (pos? (.signum prime)) (throw (IllegalArgumentException. "p is not positive"))))
  (^BigInteger getP [_] prime)
  (^int getFieldSize [_] (.bitLength prime))
  (equals [_ other] (and (instance? ECFieldFp other) (= prime (.-prime ^ECFieldFp other))))
  (hashCode [_] (.hashCode prime)))

(defclass java.security.spec.EllipticCurve [^ECField field ^BigInteger a ^BigInteger b ^bytes seed]
  (new [_ ^ECField field ^BigInteger a ^BigInteger b] (this/new field a b nil))
  (new [_ ^ECField field ^BigInteger a ^BigInteger b ^bytes given-seed]
    (run! #(Objects/requireNonNull %) [field a b])
    (set! seed (when given-seed (aclone given-seed))))
  (^ECField getField [_] field)
  (^BigInteger getA [_] a)
  (^BigInteger getB [_] b)
  (^bytes getSeed [_] (when seed (aclone seed)))
  (equals [_ other]
    (and (instance? EllipticCurve other)
         (let [^EllipticCurve other other] (= [field a b] [(.-field other) (.-a other) (.-b other)]))))
  (hashCode [_]
    (let [shift (+ 6 (* 16 (long (.hashCode a))) (* 4 (long (.hashCode b))))]
      (unchecked-int (bit-shift-left (.hashCode field) (bit-and shift 31))))))

(defclass java.security.spec.ECParameterSpec [^EllipticCurve curve ^ECPoint generator ^BigInteger order ^int cofactor]
  AlgorithmParameterSpec
  (new [_ ^EllipticCurve curve ^ECPoint generator ^BigInteger order ^int cofactor]
    (run! #(Objects/requireNonNull %) [curve generator order])
    (when-not (pos? (.signum order)) (throw (IllegalArgumentException. "n is not positive")))
    (when-not (pos? cofactor) (throw (IllegalArgumentException. "h is not positive"))))
  (^EllipticCurve getCurve [_] curve)
  (^ECPoint getGenerator [_] generator)
  (^BigInteger getOrder [_] order)
  (^int getCofactor [_] cofactor))

(defclass java.security.spec.ECPublicKeySpec [^ECPoint point ^ECParameterSpec params]
  KeySpec
  (new [_ ^ECPoint point ^ECParameterSpec params]
    (Objects/requireNonNull params "params is null")
    (when-not (.getAffineX point) (throw (IllegalArgumentException. "w is ECPoint.POINT_INFINITY"))))
  (^ECPoint getW [_] point)
  (^ECParameterSpec getParams [_] params))

(defclass java.security.spec.ECPrivateKeySpec [^BigInteger scalar ^ECParameterSpec params]
  KeySpec
  (new [_ ^BigInteger scalar ^ECParameterSpec params]
    (Objects/requireNonNull scalar "s is null")
    (Objects/requireNonNull params "params is null"))
  (^BigInteger getS [_] scalar)
  (^ECParameterSpec getParams [_] params))

(defclass java.security.spec.XECPublicKeySpec [^AlgorithmParameterSpec params ^BigInteger u]
  KeySpec
  (new [_ ^AlgorithmParameterSpec params ^BigInteger u]
    (Objects/requireNonNull params "params must not be null")
    (Objects/requireNonNull u "u must not be null"))
  (^AlgorithmParameterSpec getParams [_] params)
  (^BigInteger getU [_] u))

(defclass java.security.spec.XECPrivateKeySpec [^AlgorithmParameterSpec params ^bytes scalar]
  KeySpec
  (new [_ ^AlgorithmParameterSpec params ^bytes source]
    (Objects/requireNonNull params "params must not be null")
    (set! scalar (aclone source)))
  (^AlgorithmParameterSpec getParams [_] params)
  (^bytes getScalar [_] (aclone scalar)))
