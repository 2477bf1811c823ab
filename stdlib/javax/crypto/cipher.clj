(ns javax.crypto.cipher
  (:require [java.security.byte-arrays :as bytes]
            [java.security.provider :as provider]
            [javax.crypto.internal.rsa :refer [rsa-transform]]
            [javax.crypto.internal.symmetric :refer [symmetric-transform]]
            [kiln.class :refer [defclass]])
  (:import (java.nio ByteBuffer)
           (java.security AlgorithmParameters GeneralSecurityException InvalidAlgorithmParameterException
                          InvalidKeyException InvalidParameterException Key KeyFactory NoSuchAlgorithmException Provider
                          SecureRandom)
           (java.security.cert Certificate X509Certificate)
           (java.security.spec AlgorithmParameterSpec InvalidKeySpecException PKCS8EncodedKeySpec X509EncodedKeySpec)
           (java.util Locale Objects)
           (javax.crypto.internal.transform Transform)
           (javax.crypto.spec SecretKeySpec)))

(defn- parts-of
  "The algorithm, the mode and the padding. The last two may both be nil."
  [^String transformation]
  (when (empty? transformation) (throw (NoSuchAlgorithmException. "Null or empty transformation")))
  (let [parts (mapv #(.trim (.toUpperCase ^String % Locale/ENGLISH)) (.split transformation "/" 3))]
    (if (or (== 2 (count parts)) (some empty? parts))
      (throw (NoSuchAlgorithmException. (str "Invalid transformation format:" transformation)))
      parts)))

(defn- transform-for ^Transform [transformation]
  (let [[algorithm mode padding] (parts-of transformation)
        algorithm (provider/standard-name provider/ciphers algorithm)]
    (or (case algorithm
          nil nil
          "RSA" (rsa-transform mode padding)
          (symmetric-transform algorithm mode padding))
        (throw (NoSuchAlgorithmException. (str "Cannot find any provider supporting " transformation))))))

(defn- reject [^String message] (throw (IllegalArgumentException. message)))

(defn- check-input [input ^long offset ^long length]
  (when-not (bytes/in-range? input offset length) (reject "Bad arguments")))

(defn- whole ^long [^bytes input] (if input (alength input) (reject "Null input buffer")))

(defn- room-in ^long [^bytes output ^long offset]
  (if (or (nil? output) (neg? offset)) (reject "Bad arguments") (- (alength output) offset)))

(defn- between-buffers
  "The input's position moves only if the step succeeds."
  ^long [^ByteBuffer input ^ByteBuffer output step]
  (cond (or (nil? input) (nil? output)) (reject "Buffers must not be null")
        (identical? input output)
        (reject "Input and output buffers must not be the same object, consider using buffer.duplicate()"))
  (.put output (byte-array 0))
  (let [^bytes result (step (bytes/take-remaining (.duplicate input)) (.remaining output))]
    (.position input (.limit input))
    (.put output result)
    (alength result)))

(def ^:private ^:const key-encipherment 2)
(def ^:private ^:const data-encipherment 3)

;; `operation` is 0 until `init`. The transform is used under the object's monitor.
(defclass javax.crypto.Cipher [^String transformation ^Transform transform ^:unsynchronized-mutable ^long operation]
  (def ^int ENCRYPT_MODE 1)
  (def ^int DECRYPT_MODE 2)
  (def ^int WRAP_MODE 3)
  (def ^int UNWRAP_MODE 4)
  (def ^int PUBLIC_KEY 1)
  (def ^int PRIVATE_KEY 2)
  (def ^int SECRET_KEY 3)

  (^:private new [_ ^String transformation] (set! transform (transform-for transformation)))
  (^:static ^Cipher getInstance [^String transformation] (Cipher. transformation))
  (^:static ^Cipher getInstance [^String transformation ^String provider]
    (provider/check-provider provider/ciphers (first (parts-of transformation)) provider)
    (Cipher. transformation))
  (^:static ^Cipher getInstance [^String transformation ^Provider provider]
    (Cipher/getInstance transformation ^String (some-> provider .getName)))
  (^:static ^int getMaxAllowedKeyLength [^String transformation]
    (parts-of (Objects/requireNonNull transformation))
    Integer/MAX_VALUE)
  (^:final ^String getAlgorithm [_] transformation)
  (^:final ^Provider getProvider [_] (provider/named "SunJCE"))
  (^:final ^int getBlockSize [_] (.blockSize transform))
  (^:final ^bytes getIV [_] (.currentIv transform))
  (^:final ^AlgorithmParameters getParameters [_] (.currentParameters transform))
  (^:final ^int getOutputSize [_ ^int length]
    (when (zero? operation) (throw (IllegalStateException. "Cipher not initialized")))
    (when (neg? length) (reject "Input size must be equal to or greater than zero"))
    (.largestOutput transform length))
  (toString [_]
    (str "Cipher." transformation ", mode: "
         (nth ["not initialized" "encryption" "decryption" "key wrapping" "key unwrapping"] operation)
         ", algorithm from: " (if (zero? operation) "(no provider)" "SunJCE")))

  (^:private ^void start [this ^long wanted ^Key key spec ^SecureRandom random]
    (locking this
      (set! operation 0)
      (when-not (<= Cipher/ENCRYPT_MODE wanted Cipher/UNWRAP_MODE)
        (throw (InvalidParameterException. "Invalid operation mode")))
      (.begin transform (or (== wanted Cipher/ENCRYPT_MODE) (== wanted Cipher/WRAP_MODE)) key spec random)
      (set! operation wanted)))
  (^:final ^void init [this ^int wanted ^Key key] (^[int Key SecureRandom] Cipher/.init this wanted key nil))
  (^:final ^void init [this ^int wanted ^Key key ^SecureRandom random]
    (try (.start this wanted key nil random)
         (catch InvalidAlgorithmParameterException e (throw (InvalidKeyException. (.getMessage e))))))
  (^:final ^void init [this ^int wanted ^Key key ^AlgorithmParameterSpec spec] (.start this wanted key spec nil))
  (^:final ^void init [this ^int wanted ^Key key ^AlgorithmParameterSpec spec ^SecureRandom random]
    (.start this wanted key spec random))
  (^:final ^void init [this ^int wanted ^Key key ^AlgorithmParameters parameters]
    (.init this wanted key parameters nil))
  (^:final ^void init [this ^int wanted ^Key key ^AlgorithmParameters parameters ^SecureRandom random]
    (.start this wanted key (some-> parameters (.getParameterSpec AlgorithmParameterSpec)) random))
  (^:final ^void init [this ^int wanted ^Certificate certificate] (.init this wanted certificate nil))
  (^:final ^void init [this ^int wanted ^Certificate certificate ^SecureRandom random]
    (when (instance? X509Certificate certificate)
      (let [^X509Certificate certificate certificate, usage (.getKeyUsage certificate)]
        (when (and usage (some #{"2.5.29.15"} (.getCriticalExtensionOIDs certificate))
                   (or (and (== wanted Cipher/ENCRYPT_MODE) (not (aget usage data-encipherment)))
                       (and (== wanted Cipher/WRAP_MODE) (not (aget usage key-encipherment)))))
          (throw (InvalidKeyException. "Wrong key usage")))))
    (.init this wanted ^Key (some-> certificate .getPublicKey) random))

  (^:private ^void checkReady [_]
    (cond (zero? operation) (throw (IllegalStateException. "Cipher not initialized"))
          (> operation Cipher/DECRYPT_MODE)
          (throw (IllegalStateException. "Cipher not initialized for encryption/decryption"))))
  (^:private ^bytes step [this ^bytes input ^long offset ^long length ^long room]
    (locking this
      (.checkReady this)
      (check-input input offset length)
      (.proceed transform input offset length room)))
  (^:private ^bytes lastStep [this ^bytes input ^long offset ^long length ^long room]
    (locking this
      (.checkReady this)
      (check-input input offset length)
      (.conclude transform input offset length room)))

  (^:final ^void updateAAD [this ^bytes input] (.updateAAD this input 0 (whole input)))
  (^:final ^void updateAAD [this ^ByteBuffer input] (.updateAAD this (bytes/take-remaining input)))
  (^:final ^void updateAAD [this ^bytes input ^int offset ^int length]
    (locking this
      (.checkReady this)
      (check-input input offset length)
      (when (pos? length) (.addAssociated transform input offset length))))

  (^:final ^bytes update [this ^bytes input] (.update this input 0 (whole input)))
  (^:final ^bytes update [this ^bytes input ^int offset ^int length]
    (.checkReady this)
    (check-input input offset length)
    (when (pos? length) (.step this input offset length Long/MAX_VALUE)))
  (^:final ^int update [this ^bytes input ^int offset ^int length ^bytes output]
    (.update this input offset length output 0))
  (^:final ^int update [this ^bytes input ^int offset ^int length ^bytes output ^int at]
    (bytes/put! (.step this input offset length (room-in output at)) output at))
  (^:final ^int update [this ^ByteBuffer input ^ByteBuffer output]
    (between-buffers input output #(.step this %1 0 (whole %1) (long %2))))

  (^:final ^bytes doFinal [this] (.doFinal this (byte-array 0)))
  (^:final ^bytes doFinal [this ^bytes input] (.lastStep this input 0 (whole input) Long/MAX_VALUE))
  (^:final ^bytes doFinal [this ^bytes input ^int offset ^int length]
    (.lastStep this input offset length Long/MAX_VALUE))
  (^:final ^int doFinal [this ^bytes output ^int at] (.doFinal this (byte-array 0) 0 0 output at))
  (^:final ^int doFinal [this ^bytes input ^int offset ^int length ^bytes output]
    (.doFinal this input offset length output 0))
  (^:final ^int doFinal [this ^bytes input ^int offset ^int length ^bytes output ^int at]
    (bytes/put! (.lastStep this input offset length (room-in output at)) output at))
  (^:final ^int doFinal [this ^ByteBuffer input ^ByteBuffer output]
    (between-buffers input output #(.lastStep this %1 0 (whole %1) (long %2))))

  (^:private ^bytes cryptKey [this ^long needed ^bytes input]
    (locking this
      (when-not (== operation needed)
        (throw (IllegalStateException.
                (str "Cipher not initialized for " (when (== needed Cipher/UNWRAP_MODE) "un") "wrapping keys"))))
      (.conclude transform input 0 (alength input) Long/MAX_VALUE)))
  (^:final ^bytes wrap [this ^Key key]
    (.cryptKey this Cipher/WRAP_MODE (or (.getEncoded key) (throw (InvalidKeyException. "The key has no encoding")))))
  (^:final ^Key unwrap [this ^bytes wrapped ^String algorithm ^int kind]
    (when-not (<= Cipher/PUBLIC_KEY kind Cipher/SECRET_KEY) (throw (InvalidParameterException. "Invalid key type")))
    (let [encoded (try (.cryptKey this Cipher/UNWRAP_MODE wrapped)
                       (catch GeneralSecurityException cause (throw (InvalidKeyException. "Unwrapping failed" cause))))]
      (try (cond (== kind Cipher/SECRET_KEY) (SecretKeySpec. encoded algorithm)
                 (== kind Cipher/PUBLIC_KEY) (.generatePublic (KeyFactory/getInstance algorithm)
                                                              (X509EncodedKeySpec. encoded))
                 :else (.generatePrivate (KeyFactory/getInstance algorithm) (PKCS8EncodedKeySpec. encoded)))
           (catch InvalidKeySpecException cause (throw (InvalidKeyException. "Cannot construct the key" cause)))))))
