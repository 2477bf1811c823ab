(ns javax.crypto.spec.other-classes
  "Secret keys, and the parameters of ciphers."
  (:require [java.security.byte-arrays :as bytes]
            [kiln.class :refer [defclass]])
  (:import (java.security MessageDigest)
           (java.security.spec AlgorithmParameterSpec KeySpec MGF1ParameterSpec)
           (java.util Arrays Locale Objects)
           (javax.crypto SecretKey)
           (javax.security.auth DestroyFailedException)))

(defn- reject [^String message] (throw (IllegalArgumentException. message)))

(defn- part-of ^bytes [^bytes source ^long offset ^long length too-short]
  (when (or (neg? offset) (neg? length)) (throw (ArrayIndexOutOfBoundsException. "offset or len is negative")))
  (if (bytes/in-range? source offset length) (bytes/slice source offset (+ offset length)) (reject too-short)))

(defn- size-of ^long [^bytes source] (if source (alength source) 0))

(defclass javax.crypto.spec.SecretKeySpec [^bytes secret ^String algorithm]
  KeySpec
  SecretKey
  (new [_ ^bytes source ^String algorithm] (this/new source 0 (size-of source) algorithm))
  (new [_ ^bytes source ^int offset ^int length ^String algorithm]
    (when-not (and source algorithm) (reject "Missing argument"))
    (when (zero? (alength source)) (reject "Empty key"))
    (set! secret (part-of source offset length "Invalid offset/length combination")))
  (^String getAlgorithm [_] algorithm)
  (^String getFormat [_] "RAW")
  (^bytes getEncoded [_] (aclone secret))
  (^void destroy [_] (throw (DestroyFailedException.)))
  (^boolean isDestroyed [_] false)
  (equals [_ other]
    (and (instance? SecretKey other)
         (.equalsIgnoreCase algorithm (.getAlgorithm ^SecretKey other))
         (MessageDigest/isEqual secret (.getEncoded ^SecretKey other))))
  (hashCode [_] (unchecked-int (bit-xor (Arrays/hashCode secret) (.hashCode (.toLowerCase algorithm Locale/ENGLISH))))))

(defclass javax.crypto.spec.IvParameterSpec [^bytes iv]
  AlgorithmParameterSpec
  (new [_ ^bytes source] (this/new source 0 (alength source)))
  (new [_ ^bytes source ^int offset ^int length]
    (when-not source (reject "IV missing"))
    (set! iv (part-of source offset length "IV buffer too short for given offset/length combination")))
  (^bytes getIV [_] (aclone iv)))

(defclass javax.crypto.spec.GCMParameterSpec [^int tag-bits ^bytes iv]
  AlgorithmParameterSpec
  (new [_ ^int bits ^bytes source] (this/new bits source 0 (size-of source)))
  (new [_ ^int tag-bits ^bytes source ^int offset ^int length]
    (when-not source (reject "src array is null"))
    (when (neg? tag-bits) (reject "Length argument is negative"))
    (when-not (bytes/in-range? source offset length) (reject "Invalid buffer arguments"))
    (set! iv (bytes/slice source offset (+ offset length))))
  (^int getTLen [_] tag-bits)
  (^bytes getIV [_] (aclone iv)))

(defclass ^:final javax.crypto.spec.ChaCha20ParameterSpec [^bytes nonce ^int counter]
  AlgorithmParameterSpec
  (new [_ ^bytes source ^int counter]
    (set! nonce (aclone source))
    (when-not (== 12 (alength nonce)) (reject "Nonce must be 12-bytes in length")))
  (^bytes getNonce [_] (aclone nonce))
  (^int getCounter [_] counter))

(defclass javax.crypto.spec.PBEKeySpec [^:volatile-mutable ^chars password ^bytes salt ^int iterations ^int key-bits]
  KeySpec
  (new [_ ^chars source] (set! password (if source (aclone source) (char-array 0))))
  (new [_ ^chars source ^bytes given-salt ^int given-iterations]
    (this/new source)
    (Objects/requireNonNull given-salt "the salt parameter must be non-null")
    (when (zero? (alength given-salt)) (reject "the salt parameter must not be empty"))
    (when-not (pos? given-iterations) (reject "invalid iterationCount value"))
    (set! salt (aclone given-salt))
    (set! iterations given-iterations))
  (new [_ ^chars source ^bytes given-salt ^int given-iterations ^int bits]
    (this/new source given-salt given-iterations)
    (when-not (pos? bits) (reject "invalid keyLength value"))
    (set! key-bits bits))
  (^:final ^chars getPassword [_]
    (if-let [kept password] (aclone kept) (throw (IllegalStateException. "password has been cleared"))))
  (^:final ^void clearPassword [_]
    (when-let [kept password] (Arrays/fill kept \space))
    (set! password nil))
  (^:final ^bytes getSalt [_] (bytes/copy salt))
  (^:final ^int getIterationCount [_] iterations)
  (^:final ^int getKeyLength [_] key-bits))

(defclass javax.crypto.spec.PSource [^String algorithm]
  (new [_ ^String algorithm] (Objects/requireNonNull algorithm "pSource algorithm is null"))
  (^String getAlgorithm [_] algorithm))

(defclass ^:final javax.crypto.spec.PSource$PSpecified [^bytes label] :extends PSource
  (def ^PSource$PSpecified DEFAULT (PSource$PSpecified. (byte-array 0)))
  (new [_ ^bytes source]
    (super/new "PSpecified")
    (set! label (aclone source)))
  (^bytes getValue [_] (aclone label)))

(defclass javax.crypto.spec.OAEPParameterSpec
  [^String digest ^String mask ^AlgorithmParameterSpec mask-params ^PSource label]
  AlgorithmParameterSpec
  (def ^OAEPParameterSpec DEFAULT (OAEPParameterSpec. "SHA-1" "MGF1" MGF1ParameterSpec/SHA1 PSource$PSpecified/DEFAULT))
  (new [_ ^String digest ^String mask ^AlgorithmParameterSpec mask-params ^PSource label]
    (Objects/requireNonNull digest "digest algorithm is null")
    (Objects/requireNonNull mask "mask generation function algorithm is null")
    (Objects/requireNonNull label "source of the encoding input is null"))
  (^String getDigestAlgorithm [_] digest)
  (^String getMGFAlgorithm [_] mask)
  (^AlgorithmParameterSpec getMGFParameters [_] mask-params)
  (^PSource getPSource [_] label))
