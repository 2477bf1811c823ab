(ns java.security.signature
  (:require [java.security.byte-arrays :as bytes]
            [java.security.der :as der]
            [java.security.keys :as keys]
            [java.security.provider :as provider]
            [kiln.class :refer [defclass]])
  (:import (java.io ByteArrayOutputStream)
           (java.nio ByteBuffer)
           (java.security AlgorithmParameters InvalidAlgorithmParameterException InvalidKeyException Key PrivateKey
                          Provider PublicKey SecureRandom SignatureException)
           (java.security.cert X509Certificate)
           (java.security.interfaces ECKey RSAKey)
           (java.security.spec AlgorithmParameterSpec MGF1ParameterSpec PSSParameterSpec)
           (kiln.lang Digest)))

(def ^:private ^:const not-pss -1)

(defn- width-of
  "The bytes in the key's modulus, or in its curve's order."
  ^long [key]
  (let [^BigInteger bound (if (instance? RSAKey key) (.getModulus ^RSAKey key) (.getOrder (.getParams ^ECKey key)))]
    (quot (+ (.bitLength bound) 7) 8)))

;; An ECDSA signature is two numbers: in DER, or side by side as IEEE P1363 has them.

(defn- side-by-side ^bytes [signature width]
  (bytes/join (mapv #(bytes/fit (der/contents %) width) (der/items (der/parse signature)))))

(defn- in-der ^bytes [^bytes signature]
  (let [size (alength signature), half (quot size 2)]
    (keys/encode-integers [(BigInteger. 1 (bytes/slice signature 0 half))
                           (BigInteger. 1 (bytes/slice signature half size))])))

(defn- check-der
  "The library would take a number with its sign bit set, so one signature would have two encodings."
  [^bytes signature]
  (let [numbers (mapv der/integer (der/items (der/parse signature)))]
    (when-not (and (== 2 (count numbers)) (not-any? neg? numbers)
                   (java.util.Arrays/equals signature (keys/encode-integers numbers)))
      (der/malformed "it is not two numbers in DER"))))

(defn- pss-digest [^PSSParameterSpec spec]
  (let [digest (provider/standard-name provider/digests (.getDigestAlgorithm spec))
        mask (.getMGFParameters spec)]
    (when (and digest (not (.contains digest "/")) (= 1 (.getTrailerField spec))
               (.equalsIgnoreCase "MGF1" (.getMGFAlgorithm spec))
               (instance? MGF1ParameterSpec mask)
               (= digest (provider/standard-name provider/digests (.getDigestAlgorithm ^MGF1ParameterSpec mask))))
      digest)))

;; `message` is a Digest, or the bytes themselves if the algorithm has no digest.
(defclass java.security.Signature
  [^String algorithm ^String scheme ^:unsynchronized-mutable ^String digest ^:unsynchronized-mutable ^long salt-size
   ^:unsynchronized-mutable ^Key key ^:unsynchronized-mutable ^SecureRandom random ^:unsynchronized-mutable message]
  (^:private new [_ ^String algorithm ^String standard]
    (let [joint (.indexOf standard "with")]
      (set! scheme (if (neg? joint) standard (subs standard (+ joint 4))))
      (set! digest (when (pos? joint) (provider/digest-within standard 0 joint)))
      (set! salt-size not-pss)))
  (^:static ^Signature getInstance [^String algorithm]
    (Signature. algorithm (provider/require-algorithm provider/signatures "Signature" algorithm)))
  (^:static ^Signature getInstance [^String algorithm ^String provider]
    (Signature/getInstance (provider/check-provider provider/signatures algorithm provider)))
  (^:static ^Signature getInstance [^String algorithm ^Provider provider]
    (Signature/getInstance (provider/check-provider provider/signatures algorithm provider)))
  (^String getAlgorithm [_] algorithm)
  (^Provider getProvider [_] (provider/provider-of provider/signatures algorithm))

  (^void initSign [this ^PrivateKey signer] (.begin this signer nil))
  (^void initSign [this ^PrivateKey signer ^SecureRandom source] (.begin this signer source))
  (^void initVerify [this ^PublicKey signer] (.begin this signer nil))
  (^void initVerify [this ^java.security.cert.Certificate certificate]
    (when (instance? X509Certificate certificate)
      (let [^X509Certificate certificate certificate, usage (.getKeyUsage certificate)]
        (when (and usage (not (aget usage 0)) (some #{"2.5.29.15"} (.getCriticalExtensionOIDs certificate)))
          (throw (InvalidKeyException. "Wrong key usage")))))
    (.begin this (.getPublicKey certificate) nil))
  (^void setParameter [this ^AlgorithmParameterSpec spec]
    (cond (not= scheme "RSASSA-PSS") (when spec (throw (InvalidAlgorithmParameterException. "No parameter accepted")))
          (and (instance? PSSParameterSpec spec) (pss-digest spec))
          (do (set! digest (pss-digest spec))
              (set! salt-size (long (.getSaltLength ^PSSParameterSpec spec)))
              (.startMessage this))
          :else (throw (InvalidAlgorithmParameterException.
                        "Only a PSSParameterSpec with one digest for both the message and MGF1 is supported"))))
  (^AlgorithmParameters getParameters [_]
    (when-not (== salt-size not-pss)
      (throw (UnsupportedOperationException. "Kiln has no AlgorithmParameters for PSS"))))

  (^void update [this ^byte input] (.update this (byte-array [input])))
  (^void update [this ^bytes input] (.update this input 0 (alength input)))
  (^void update [this ^ByteBuffer input] (.update this (bytes/take-remaining input)))
  (^void update [this ^bytes input ^int offset ^int length]
    (.checkReady this Key "signature or verification")
    (when-not (bytes/in-range? input offset length) (throw (IllegalArgumentException. "Bad arguments")))
    (if digest
      (.absorb ^Digest message input offset length)
      (.write ^ByteArrayOutputStream message input offset length)))

  (^bytes sign [this]
    (.checkReady this PrivateKey "signing")
    (let [hash (.finishMessage this), operations (keys/operations key)
          signature (der/rethrow-as SignatureException "Could not sign data: "
                      (locking operations (.signHash operations digest hash salt-size random)))]
      (if (= scheme "ECDSAinP1363Format") (side-by-side signature (width-of key)) signature)))
  (^int sign [this ^bytes output ^int offset ^int length]
    (when-not (bytes/in-range? output offset length) (throw (IllegalArgumentException. "Bad arguments")))
    (let [signature (.sign this)]
      (when (< length (alength signature)) (throw (SignatureException. "partial signatures not returned")))
      (bytes/put! signature output offset)))
  (^boolean verify [this ^bytes signature]
    (.checkReady this PublicKey "verification")
    (let [hash (.finishMessage this), operations (keys/operations key), width (width-of key)
          verify (fn [claimed] (locking operations (.verifyHash operations digest hash salt-size claimed)))]
      (case scheme
        "ECDSA" (do (der/rethrow-as SignatureException "Invalid encoding for signature: " (check-der signature))
                    (verify signature))
        "ECDSAinP1363Format" (and (== (alength signature) (* 2 width)) (verify (in-der signature)))
        (if (== (alength signature) width)
          (verify signature)
          (throw (SignatureException.
                  (str "Bad signature length: got " (alength signature) " but was expecting " width)))))))
  (^boolean verify [this ^bytes signature ^int offset ^int length]
    (when-not (bytes/in-range? signature offset length) (throw (IllegalArgumentException. "Bad arguments")))
    (.verify this (bytes/slice signature offset (+ offset length))))
  (toString [_]
    (str "Signature object: " algorithm
         (cond (nil? key) "<not initialized>"
               (instance? PrivateKey key) "<initialized for signing>"
               :else "<initialized for verifying>")))

  (^:private ^void begin [this ^Key signer ^SecureRandom source]
    (when-not (instance? (if (.startsWith scheme "RSA") RSAKey ECKey) signer)
      (throw (InvalidKeyException. (str algorithm " cannot use this key"))))
    (keys/operations signer)
    (set! key signer)
    (set! random source)
    (.startMessage this))
  (^:private ^void checkReady [_ ^Class kind ^String purpose]
    (when-not (instance? kind key) (throw (SignatureException. (str "object not initialized for " purpose))))
    (when (and (nil? digest) (= scheme "RSASSA-PSS"))
      (throw (SignatureException. "Parameters required for RSASSA-PSS signatures"))))
  (^:private ^void startMessage [_] (set! message (if digest (Digest. digest) (ByteArrayOutputStream.))))
  (^:private ^bytes finishMessage [this]
    (if digest
      (.squeeze ^Digest message)
      (let [all (.toByteArray ^ByteArrayOutputStream message)]
        (.startMessage this)
        all))))
