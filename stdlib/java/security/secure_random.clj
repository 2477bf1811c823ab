(ns java.security.secure-random
  "The plain SecureRandom reads the kernel's generator, to which a seed has nothing to add."
  (:require [java.security.byte-arrays :as bytes]
            [java.security.provider :as provider]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.nio ByteBuffer ByteOrder)
           (java.security Provider SecureRandom SecureRandomParameters)
           (java.util Objects)
           (kiln.lang Digest)))

(defn fresh-bytes
  "Bytes from `random`, or from the kernel if that is nil."
  ^bytes [^SecureRandom random ^long size]
  (let [drawn (byte-array size)]
    (.nextBytes (or random (SecureRandom.)) drawn)
    drawn))

(defn- sha-1 ^bytes [^bytes input]
  (.squeeze (doto (Digest. "SHA-1") (.absorb input 0 (alength input)))))

(defn- advance!
  "Adds one more than the output to the state, with the JDK's signed carry. The state must change."
  [^bytes state ^bytes output]
  (loop [i 0, carry 1, changed? false]
    (if (< i (alength state))
      (let [before (aget state i), sum (+ before (aget output i) carry)]
        (aset state i (unchecked-byte sum))
        (recur (inc i) (bit-shift-right sum 8) (or changed? (not (== before (aget state i))))))
      (when-not changed? (aset state 0 (unchecked-byte (inc (aget state 0))))))))

(defclass ^:final KernelRandom [^:public ^String algorithm] :extends SecureRandom
  (new [_ ^String algorithm])
  (toString [_] algorithm))

;; Programs count on its giving the JVM's bytes, if it is seeded before its first use.
(defclass ^:final Sha1Random
  [^:unsynchronized-mutable ^bytes state ^:unsynchronized-mutable ^bytes output ^:unsynchronized-mutable ^long used]
  :extends SecureRandom
  (new [_])
  (^void setSeed [this ^bytes seed]
    (locking this
      (set! state (sha-1 (if state (bytes/join [state seed]) seed)))
      (set! output nil)))
  (^void setSeed [this ^long seed]
    (when-not (zero? seed)
      (.setSeed this (-> (ByteBuffer/allocate 8) (.order ByteOrder/LITTLE_ENDIAN) (.putLong seed) .array))))
  (^void nextBytes [this ^bytes target]
    (locking this
      (when-not state (.setSeed this (fresh-bytes nil 20)))
      (dotimes [i (alength target)]
        (when (or (nil? output) (== used (alength output)))
          (set! output (sha-1 state))
          (set! used 0)
          (advance! state output))
        (aset target i (aget output used))
        (set! used (inc used)))))
  (toString [_] "SHA1PRNG"))

(defn- fresh-seed ^bytes [^long size]
  (when (neg? size) (throw (IllegalArgumentException. "numBytes cannot be negative")))
  (fresh-bytes nil size))

(extend-class SecureRandom
  (new [^bytes seed]
    (Objects/requireNonNull seed)
    (SecureRandom.))
  (^:static ^SecureRandom getInstance [^String algorithm]
    (if (= "SHA1PRNG" (provider/require-algorithm provider/randoms "SecureRandom" algorithm))
      (Sha1Random.)
      (KernelRandom. algorithm)))
  (^:static ^SecureRandom getInstance [^String algorithm ^String provider]
    (SecureRandom/getInstance (provider/check-provider provider/randoms algorithm provider)))
  (^:static ^SecureRandom getInstance [^String algorithm ^Provider provider]
    (SecureRandom/getInstance (provider/check-provider provider/randoms algorithm provider)))
  (^:static ^SecureRandom getInstanceStrong [] (KernelRandom. "NativePRNGBlocking"))
  (^:static ^bytes getSeed [^int size] (fresh-seed size))

  (^bytes generateSeed [_ ^int size] (fresh-seed size))
  (^void setSeed [_ ^bytes seed] (Objects/requireNonNull seed))
  (^String getAlgorithm [random]
    (cond (instance? KernelRandom random) (.-algorithm ^KernelRandom random)
          (instance? Sha1Random random) "SHA1PRNG"
          :else "NativePRNG"))
  (^Provider getProvider [_] (provider/named "SUN"))
  (^SecureRandomParameters getParameters [_] nil)
  ;; The kernel reseeds itself. On the JVM too, only DRBG takes this call.
  (^void reseed [random]
    (when-not (.equalsIgnoreCase "DRBG" (.getAlgorithm random)) (throw (UnsupportedOperationException.)))))
