(ns sweep.crypto
  "Digests, MACs, ciphers and signatures."
  (:require [sweep.harness :refer [operations]])
  (:import (java.security KeyPair KeyPairGenerator MessageDigest Signature)
           (java.util UUID)
           (javax.crypto Cipher Mac SecretKeyFactory)
           (javax.crypto.spec GCMParameterSpec PBEKeySpec SecretKeySpec)))

(def ^:private messages (mapv #(.getBytes (str "user" % "@example.org")) (range 1000)))
(def ^:private few-messages (subvec messages 0 200))
(def ^:private large (byte-array (range 262144)))
(def ^:private secret (byte-array (range 32)))

(defn- new-pair [algorithm bits]
  (.generateKeyPair (doto (KeyPairGenerator/getInstance algorithm) (.initialize (int bits)))))

(def ^:private rsa (delay (new-pair "RSA" 2048)))
(def ^:private ec (delay (new-pair "EC" 256)))

(defn- sum-of-firsts [f inputs] (reduce (fn [sum input] (+ (long sum) (aget ^bytes (f input) 0))) 0 inputs))
(defn- digest [algorithm ^bytes input] (.digest (MessageDigest/getInstance algorithm) input))

(defn- hmac [^bytes input]
  (.doFinal (doto (Mac/getInstance "HmacSHA256") (.init (SecretKeySpec. secret "HmacSHA256"))) input))

(defn- encrypt [transformation ^java.security.spec.AlgorithmParameterSpec spec ^bytes input]
  (.doFinal (doto (Cipher/getInstance transformation) (.init Cipher/ENCRYPT_MODE (SecretKeySpec. secret "AES") spec))
            input))

(defn- seal [input] (encrypt "AES/GCM/NoPadding" (GCMParameterSpec. 128 secret 0 12) input))

(defn- sign-and-verify [algorithm ^KeyPair pair]
  (let [^bytes message (first messages)
        signature (.sign (doto (Signature/getInstance algorithm) (.initSign (.getPrivate pair)) (.update message)))]
    (.verify (doto (Signature/getInstance algorithm) (.initVerify (.getPublic pair)) (.update message)) signature)))

(def all
  (operations
   sha-256-short (sum-of-firsts #(digest "SHA-256" %) messages)
   sha-256-large (sum-of-firsts #(digest "SHA-256" %) [large])
   md5-large (sum-of-firsts #(digest "MD5" %) [large])
   name-uuid (count (into #{} (map #(UUID/nameUUIDFromBytes %)) messages))
   hmac-short (sum-of-firsts hmac few-messages)
   pbkdf2 (-> (SecretKeyFactory/getInstance "PBKDF2WithHmacSHA256")
              (.generateSecret (PBEKeySpec. (char-array "password") secret 2000 256))
              .getEncoded
              vec)
   aes-gcm-short (sum-of-firsts seal few-messages)
   aes-gcm-large (sum-of-firsts seal [large])
   rsa-signature (sign-and-verify "SHA256withRSA" @rsa)
   ecdsa-signature (sign-and-verify "SHA256withECDSA" @ec)))
