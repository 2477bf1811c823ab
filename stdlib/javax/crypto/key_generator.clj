(ns javax.crypto.key-generator
  (:require [java.security.provider :as provider]
            [java.security.secure-random :refer [fresh-bytes]]
            [kiln.class :refer [defclass]])
  (:import (java.security InvalidAlgorithmParameterException InvalidParameterException Provider SecureRandom)
           (java.security.spec AlgorithmParameterSpec)
           (javax.crypto SecretKey)
           (javax.crypto.spec SecretKeySpec)
           (kiln.lang Digest)))

(defn- default-bits ^long [kind]
  (case kind
    ("AES" "ChaCha20") 256
    "DESede" 168
    ("HmacMD5" "HmacSHA1") 512
    (* 8 (.resultSize (Digest. (provider/digest-of-hmac kind))))))

(defn- complaint-about [kind bits]
  (case kind
    "AES" (when-not (#{128 192 256} bits) "Wrong keysize: must be equal to 128, 192 or 256")
    "ChaCha20" (when (not= bits 256) "Key length for ChaCha20 must be 256 bits")
    "DESede" (when-not (#{112 168} bits) "Wrong keysize: must be equal to 112 or 168")
    (when (< bits (if (#{"HmacMD5" "HmacSHA1"} kind) 1 40)) "Key length must be at least 40 bits")))

(defn- triple-des-key
  "Three keys of eight bytes, each with odd parity. For 112 bits, the last is the first again."
  ^bytes [random bits]
  (byte-array (for [value (take 24 (cycle (fresh-bytes random (quot bits 7))))
                    :let [value (bit-and value 0xFE)]]
                (if (odd? (Long/bitCount value)) value (inc value)))))

(defclass javax.crypto.KeyGenerator
  [^String algorithm ^String kind ^:unsynchronized-mutable ^long bits ^:unsynchronized-mutable ^SecureRandom random]
  (^:private new [_ ^String algorithm ^String kind] (set! bits (default-bits kind)))
  (^:static ^KeyGenerator getInstance [^String algorithm]
    (KeyGenerator. algorithm (provider/require-algorithm provider/key-generators "KeyGenerator" algorithm)))
  (^:static ^KeyGenerator getInstance [^String algorithm ^String provider]
    (KeyGenerator/getInstance (provider/check-provider provider/key-generators algorithm provider)))
  (^:static ^KeyGenerator getInstance [^String algorithm ^Provider provider]
    (KeyGenerator/getInstance (provider/check-provider provider/key-generators algorithm provider)))
  (^String getAlgorithm [_] algorithm)
  (^Provider getProvider [_] (provider/provider-of provider/key-generators algorithm))

  (^void init [_ ^SecureRandom source] (set! random source))
  (^void init [this ^int size] (.init this size nil))
  (^void init [_ ^int size ^SecureRandom source]
    (when-let [^String complaint (complaint-about kind (long size))] (throw (InvalidParameterException. complaint)))
    (set! bits (long size))
    (set! random source))
  (^void init [this ^AlgorithmParameterSpec parameters] (.init this parameters nil))
  (^void init [_ ^AlgorithmParameterSpec _parameters ^SecureRandom _source]
    (throw (InvalidAlgorithmParameterException. (str kind " key generation does not take any parameters"))))
  (^SecretKey generateKey [_]
    (SecretKeySpec. (if (= kind "DESede") (triple-des-key random bits) (fresh-bytes random (quot (+ bits 7) 8))) kind)))
