(ns java.security.message-digest
  (:require [java.security.byte-arrays :as bytes]
            [java.security.provider :as provider]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.nio ByteBuffer)
           (java.security DigestException Provider)
           (kiln.lang Digest)))

(defclasses
  (defclass ^:abstract java.security.MessageDigestSpi []
    (new [_])
    (^:abstract ^void engineUpdate [_ ^byte input])
    (^:abstract ^void engineUpdate [_ ^bytes input ^int offset ^int length])
    (^:abstract ^bytes engineDigest [_])
    (^:abstract ^void engineReset [_])
    (^int engineGetDigestLength [_] 0)
    (clone [_] (throw (CloneNotSupportedException.))))

  (defclass ^:abstract java.security.MessageDigest [^String algorithm ^:unsynchronized-mutable ^boolean begun]
    :extends MessageDigestSpi
    (new [_ ^String algorithm])

    (^:static ^MessageDigest getInstance [^String algorithm]
      (BuiltInDigest. algorithm (Digest. (provider/require-algorithm provider/digests "MessageDigest" algorithm))))
    (^:static ^MessageDigest getInstance [^String algorithm ^String provider]
      (MessageDigest/getInstance (provider/check-provider provider/digests algorithm provider)))
    (^:static ^MessageDigest getInstance [^String algorithm ^Provider provider]
      (MessageDigest/getInstance (provider/check-provider provider/digests algorithm provider)))
    ;; Its time depends only on the length of the first.
    (^:static ^boolean isEqual [^bytes a ^bytes b]
      (cond (identical? a b) true
            (or (nil? a) (nil? b)) false
            (zero? (alength b)) (zero? (alength a))
            :else (let [last-of-b (dec (alength b))]
                    (zero? (areduce a i difference (bit-xor (alength a) (alength b))
                                    (bit-or difference (bit-xor (aget a i) (aget b (min i last-of-b)))))))))

    (^void update [this ^byte input]
      (.engineUpdate this input)
      (set! begun true))
    (^void update [this ^bytes input]
      (.engineUpdate this input 0 (alength input))
      (set! begun true))
    (^void update [this ^bytes input ^int offset ^int length]
      (when (nil? input) (throw (IllegalArgumentException. "No input buffer given")))
      (when (< (- (alength input) offset) length) (throw (IllegalArgumentException. "Input buffer too short")))
      (when-not (or (zero? length) (bytes/in-range? input offset length))
        (throw (ArrayIndexOutOfBoundsException.
                (str "Range [" offset ", " offset " + " length ") out of bounds for length " (alength input)))))
      (when (pos? length) (.engineUpdate this input offset length))
      (set! begun true))
    (^:final ^void update [this ^ByteBuffer input] (.update this (bytes/take-remaining input)))

    (^bytes digest [this]
      (set! begun false)
      (.engineDigest this))
    (^bytes digest [this ^bytes input]
      (.update this input)
      (.digest this))
    (^int digest [this ^bytes output ^int offset ^int length]
      (when (nil? output) (throw (IllegalArgumentException. "No output buffer given")))
      (when (< (- (alength output) offset) length)
        (throw (IllegalArgumentException. "Output buffer too small for specified offset and length")))
      (when (< length (.getDigestLength this))
        (throw (DigestException. (str "Length must be at least " (.getDigestLength this) " for " algorithm "digests"))))
      (when (neg? offset) (throw (DigestException. "Buffer too short to store digest")))
      (bytes/put! (.digest this) output offset))
    (^void reset [this]
      (.engineReset this)
      (set! begun false))

    (^:final ^String getAlgorithm [_] algorithm)
    (^:final ^int getDigestLength [this] (.engineGetDigestLength this))
    (^:final ^Provider getProvider [this] (when (instance? BuiltInDigest this) (provider/named "SUN")))
    (^:private ^MessageDigest asFarAs [this ^MessageDigest original]
      (set! begun (.-begun original))
      this)
    (toString [this]
      (str algorithm " Message Digest from " (if (instance? BuiltInDigest this) "SUN" "(no provider)")
           (if begun ", <in progress>\n" ", <initialized>\n"))))

  (defclass ^:final BuiltInDigest [^Digest state] :extends MessageDigest
    Cloneable
    (new [_ ^String algorithm ^Digest state] (super/new algorithm))
    (^void engineUpdate [_ ^byte input] (.absorbByte state input))
    (^void engineUpdate [_ ^bytes input ^int offset ^int length] (.absorb state input offset length))
    (^bytes engineDigest [_] (.squeeze state))
    (^void engineReset [_] (.startOver state))
    (^int engineGetDigestLength [_] (.resultSize state))
    (clone [this] (.asFarAs ^MessageDigest (BuiltInDigest. (.getAlgorithm this) (.duplicateState state)) this))))
