(ns javax.crypto.mac
  (:require [java.security.byte-arrays :as bytes]
            [java.security.provider :as provider]
            [kiln.class :refer [defclass]])
  (:import (java.nio ByteBuffer)
           (java.security InvalidAlgorithmParameterException InvalidKeyException Key NoSuchAlgorithmException Provider)
           (java.security.spec AlgorithmParameterSpec)
           (java.util Objects)
           (javax.crypto SecretKey ShortBufferException)
           (kiln.lang Digest)))

(defclass javax.crypto.Mac [^String algorithm ^String digest ^:unsynchronized-mutable ^Digest state]
  Cloneable
  (^:private new [_ ^String algorithm ^String digest ^Digest state])
  (^:static ^Mac getInstance [^String algorithm]
    (if-let [standard (provider/standard-name provider/macs (Objects/requireNonNull algorithm "null algorithm name"))]
      (Mac. algorithm (provider/digest-of-hmac standard) nil)
      (throw (NoSuchAlgorithmException. (str "Algorithm " algorithm " not available")))))
  (^:static ^Mac getInstance [^String algorithm ^String provider]
    (Mac/getInstance (provider/check-provider provider/macs algorithm provider)))
  (^:static ^Mac getInstance [^String algorithm ^Provider provider]
    (Mac/getInstance (provider/check-provider provider/macs algorithm provider)))
  (^:final ^String getAlgorithm [_] algorithm)
  (^:final ^Provider getProvider [_] (provider/provider-of provider/macs algorithm))
  (^:final ^int getMacLength [_] (.resultSize (or state (Digest. digest))))

  (^:final ^void init [_ ^Key key]
    (when-not (instance? SecretKey key) (throw (InvalidKeyException. "Secret key expected")))
    (set! state (Digest. digest (or (.getEncoded key) (throw (InvalidKeyException. "Missing key data"))))))
  (^:final ^void init [this ^Key key ^AlgorithmParameterSpec parameters]
    (when parameters (throw (InvalidAlgorithmParameterException. "HMAC does not use parameters")))
    (.init this key))
  (^:private ^Digest keyed [_] (or state (throw (IllegalStateException. "MAC not initialized"))))

  (^:final ^void update [this ^byte input] (.absorbByte (.keyed this) input))
  (^:final ^void update [this ^bytes input] (.update this input 0 (if input (alength input) 0)))
  (^:final ^void update [this ^bytes input ^int offset ^int length]
    (let [keyed (.keyed this)]
      (when input
        (when-not (bytes/in-range? input offset length) (throw (IllegalArgumentException. "Bad arguments")))
        (.absorb keyed input offset length))))
  (^:final ^void update [this ^ByteBuffer input]
    (when (nil? input) (throw (IllegalArgumentException. "Buffer must not be null")))
    (.update this (bytes/take-remaining input)))
  (^:final ^bytes doFinal [this] (.squeeze (.keyed this)))
  (^:final ^bytes doFinal [this ^bytes input]
    (.update this input)
    (.doFinal this))
  (^:final ^void doFinal [this ^bytes output ^int offset]
    (when (or (nil? output) (< (- (alength output) offset) (.resultSize (.keyed this))))
      (throw (ShortBufferException. "Cannot store MAC in output buffer")))
    (bytes/put! (.doFinal this) output offset))
  (^:final ^void reset [_] (some-> state .startOver))
  (clone [_] (Mac. algorithm digest (some-> state .duplicateState))))
