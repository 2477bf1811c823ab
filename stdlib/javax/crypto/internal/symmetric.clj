(ns javax.crypto.internal.symmetric
  "AES, triple DES and ChaCha20. Each call gives as much output as the JVM's does."
  (:require [java.security.byte-arrays :as bytes]
            [java.security.secure-random :refer [fresh-bytes]]
            [javax.crypto.internal.transform :refer [check-room]]
            [kiln.class :refer [defclass]])
  (:import (java.io ByteArrayOutputStream)
           (java.security AlgorithmParameters InvalidAlgorithmParameterException InvalidKeyException Key MessageDigest
                          SecureRandom)
           (java.security.spec AlgorithmParameterSpec)
           (java.util Arrays)
           (javax.crypto AEADBadTagException BadPaddingException IllegalBlockSizeException)
           (javax.crypto.internal.transform Transform)
           (javax.crypto.spec ChaCha20ParameterSpec GCMParameterSpec IvParameterSpec)
           (kiln.lang CipherState)))

(def ^:private ^:const nonce-size 12)
(def ^:private ^:const full-tag-size 16)
(def ^:private ^:const chacha-block-size 64)

(defn- bad-key [^String message] (throw (InvalidKeyException. message)))
(defn- bad-parameters [^String message] (throw (InvalidAlgorithmParameterException. message)))

(defn- secret-of
  "`only-size` is that of the key, if the name of the algorithm gives it."
  ^bytes [^String family only-size ^Key key]
  (when (nil? key) (bad-key "No key given"))
  (let [^bytes secret (or (.getEncoded key) (bad-key "RAW key bytes missing")), size (alength secret)
        named? (fn [a b] (or (.equalsIgnoreCase ^String a (.getAlgorithm key))
                             (.equalsIgnoreCase ^String b (.getAlgorithm key))))]
    (case family
      "AES" (cond (not (named? "AES" "Rijndael")) (bad-key "Wrong algorithm: AES or Rijndael required")
                  (and only-size (not= size only-size)) (bad-key (str "The key must be " only-size " bytes"))
                  (not (or (== size 16) (== size 24) (== size 32)))
                  (bad-key (str "Invalid AES key length: " size " bytes")))
      "DESede" (cond (not (named? "DESede" "TripleDES")) (bad-key "Wrong algorithm: DESede or TripleDES required")
                     (not (== size 24)) (bad-key "Wrong key size"))
      (when-not (== size 32) (bad-key "Key length must be 256 bits")))
    secret))

(defn- library-name [family mode ^bytes secret]
  (case family
    "AES" (str "AES-" (* 8 (alength secret)) "-"
               (case mode :ecb "ECB", :cbc "CBC", :ctr "CTR", :cfb "CFB128", :ofb "OFB", :gcm "GCM"))
    "DESede" (if (= mode :ecb) "DES-EDE3-ECB" "DES-EDE3-CBC")
    (if (= mode :poly1305) "CHACHA20-POLY1305" "CHACHA20")))

(defn- fresh-spec [mode block random]
  (case mode
    :ecb nil
    :gcm (GCMParameterSpec. (* 8 full-tag-size) (fresh-bytes random nonce-size))
    :chacha (ChaCha20ParameterSpec. (fresh-bytes random nonce-size) 1)
    (IvParameterSpec. (fresh-bytes random (if (= mode :poly1305) nonce-size block)))))

(defn- iv-in ^bytes [mode block spec]
  (case mode
    :ecb (when spec (bad-parameters "ECB mode cannot use IV"))
    :gcm (let [_ (when-not (instance? GCMParameterSpec spec)
                   (bad-parameters "AlgorithmParameterSpec not of GCMParameterSpec"))
               ^GCMParameterSpec spec spec, iv (.getIV spec)]
           (when-not (#{96 104 112 120 128} (long (.getTLen spec)))
             (bad-parameters "Unsupported TLen value.  Must be one of {128, 120, 112, 104, 96}"))
           (if (zero? (alength iv)) (bad-parameters "IV is empty") iv))
    :chacha (if (instance? ChaCha20ParameterSpec spec)
              (.getNonce ^ChaCha20ParameterSpec spec)
              (bad-parameters "ChaCha20 algorithm requires ChaCha20ParameterSpec"))
    (let [size (if (= mode :poly1305) nonce-size block)
          iv (if (instance? IvParameterSpec spec)
               (.getIV ^IvParameterSpec spec)
               (bad-parameters (str "Unsupported parameter: " spec)))]
      (if (== size (count iv)) iv (bad-parameters (str "Wrong IV length: must be " size " bytes long"))))))

(defn- padding-size
  "That of PKCS #5, or -1 if it is wrong. It reads the whole last block, whatever it finds."
  ^long [^bytes plain ^long block]
  (let [end (alength plain), size (bit-and (aget plain (dec end)) 255)
        out-of-range (bit-shift-right (bit-or (dec size) (- block size)) 63)]
    (loop [i 0, wrong out-of-range]
      (if (< i block)
        (recur (inc i) (bit-or wrong (bit-and (bit-shift-right (- i size) 63)
                                              (bit-xor size (bit-and (aget plain (- end i 1)) 255)))))
        (if (zero? wrong) size -1)))))

;; The mode is :ecb, :cbc, :ctr, :cfb, :ofb or :gcm, or for ChaCha20 :chacha or :poly1305.
;; `pending` has the input that is not processed yet, and `associated` the associated data until the message starts.
;; `chained` is the block that CBC would next combine with. `spent` forbids more use of an IV that must be unique.
(defclass ^:final SymmetricTransform
  [^String family only-size mode ^boolean padded ^long block ^ByteArrayOutputStream pending
   ^:unsynchronized-mutable ^CipherState state ^:unsynchronized-mutable ^bytes secret
   ^:unsynchronized-mutable ^boolean encrypts ^:unsynchronized-mutable spec ^:unsynchronized-mutable ^bytes iv
   ^:unsynchronized-mutable ^long tag-size ^:unsynchronized-mutable ^bytes associated
   ^:unsynchronized-mutable ^bytes chained ^:unsynchronized-mutable ^long processed
   ^:unsynchronized-mutable ^boolean spent ^:unsynchronized-mutable ^bytes last-use]
  Transform
  (new [_ ^String family only-size mode ^boolean padded]
    (set! block (case family "AES" 16, "DESede" 8, 0))
    (set! pending (ByteArrayOutputStream.)))

  (^void begin [this ^boolean encrypts? ^Key key given ^SecureRandom random]
    (let [new-secret (secret-of family only-size key)
          new-spec (or given
                       (if (or encrypts? (= mode :ecb))
                         (fresh-spec mode block random)
                         (bad-parameters "Parameters missing")))
          new-iv (iv-in mode block new-spec)]
      (when (and encrypts? (.needsUniqueIv this)) (.claim this (bytes/join [new-secret new-iv])))
      (when-not (and state (= encrypts encrypts?) (MessageDigest/isEqual secret new-secret))
        (set! state (CipherState. (library-name family mode new-secret) new-secret encrypts?)))
      (set! secret new-secret)
      (set! encrypts encrypts?)
      (set! spec new-spec)
      (set! iv new-iv)
      (set! tag-size (long (case mode :gcm (quot (.getTLen ^GCMParameterSpec spec) 8), :poly1305 full-tag-size, 0)))
      (set! spent false)
      (.rewind this iv)))
  (^void addAssociated [this ^bytes input ^long offset ^long length]
    (.checkUnspent this)
    (cond (zero? tag-size) (throw (UnsupportedOperationException. "This cipher takes no associated data"))
          (nil? associated) (throw (IllegalStateException. "Update has been called; no more AAD data"))
          :else (set! associated (bytes/join [associated (bytes/slice input offset (+ offset length))]))))

  (^bytes proceed [this ^bytes input ^long offset ^long length ^long room]
    (.checkUnspent this)
    (let [size (.readySize this (+ (.size pending) length))]
      (check-room size room)
      (.crypt this input offset length size (byte-array size))))
  (^bytes conclude [this ^bytes input ^long offset ^long length ^long room]
    (.checkUnspent this)
    (let [total (+ (.size pending) length)]
      (cond (and padded (not encrypts)) (.concludeUnpadding this input offset length room)
            (and (not padded) (or (= mode :ecb) (= mode :cbc)) (pos? (rem total block)))
            (do (.rewind this iv)
                (throw (IllegalBlockSizeException. (str "Input length not multiple of " block " bytes"))))
            :else (let [size (.largestOutput this length)]
                    (check-room size room)
                    (try (cond padded (.concludePadding this input offset length (byte-array size))
                               (zero? tag-size) (.crypt this input offset length total (byte-array size))
                               encrypts (let [output (.crypt this input offset length total (byte-array size))]
                                          (.writeTag state output total tag-size)
                                          output)
                               :else (.concludeChecking this input offset length (byte-array size)))
                         (finally (set! spent (and encrypts (.needsUniqueIv this)))
                                  (.rewind this iv)))))))
  (^long largestOutput [_ ^long length]
    (let [total (+ (.size pending) length)]
      (cond (not encrypts) (max 0 (- total tag-size))
            padded (+ total (- block (rem total block)))
            :else (+ total tag-size))))
  (^long blockSize [_] block)
  (^bytes currentIv [_] (bytes/copy iv))
  (^AlgorithmParameters currentParameters [_]
    (when-not (or (= mode :ecb) (= mode :chacha))
      (doto (AlgorithmParameters/getInstance (case mode :gcm "GCM", :poly1305 "ChaCha20-Poly1305", family))
        (.init ^AlgorithmParameterSpec (or spec (fresh-spec mode block nil))))))

  (^:private ^boolean needsUniqueIv [_] (or (= mode :gcm) (zero? block)))
  (^:private ^void claim [_ ^bytes key-and-iv]
    (when (MessageDigest/isEqual key-and-iv last-use)
      (if (= mode :gcm)
        (bad-parameters "Cannot reuse iv for GCM encryption")
        (bad-key "Matching key and nonce from previous initialization")))
    (set! last-use key-and-iv))
  (^:private ^void checkUnspent [_]
    (when spent (throw (IllegalStateException. "Must use either a different key or iv for encryption"))))
  (^:private ^long firstCounter [_]
    (if (= mode :chacha) (bit-and (.getCounter ^ChaCha20ParameterSpec spec) 0xFFFFFFFF) 0))
  (^:private ^void rewind [this ^bytes from-iv]
    (.reset pending)
    (set! chained from-iv)
    (set! processed 0)
    (set! associated (when (pos? tag-size) (byte-array 0)))
    (when from-iv (.beginMessage state from-iv (.firstCounter this))))
  ;; Nothing is given out before its tag is checked, and a last block may turn out to be padding.
  (^:private ^long readySize [_ ^long total]
    (cond (and (pos? tag-size) (not encrypts)) 0
          (or (= mode :ctr) (zero? block)) total
          (and padded (not encrypts)) (max 0 (- total (rem total block) block))
          :else (- total (rem total block))))
  ;; Processes the first `size` bytes of what is pending and the input, and keeps the rest. Returns the output.
  (^:private ^bytes crypt [this ^bytes input ^long offset ^long length ^long size ^bytes output]
    (when associated
      (.associate state associated)
      (set! associated nil))
    (cond (zero? size) (.write pending input offset length)
          (pos? (.size pending)) (let [all (.withPending this input offset length)]
                                   (.crypt this all 0 (alength all) size output))
          :else (do (set! processed (+ processed size))
                    (when (and (= mode :chacha)
                               (> processed (* chacha-block-size (- 0x100000000 (.firstCounter this)))))
                      (throw (RuntimeException. "Counter exhausted.  Reinitialize with new key and/or nonce")))
                    (.cryptBytes state input offset size output)
                    (when (and padded iv (not encrypts))
                      (set! chained (bytes/slice input (+ offset (- size block)) (+ offset size))))
                    (.write pending input (+ offset size) (- length size))))
    output)
  (^:private ^bytes withPending [_ ^bytes input ^long offset ^long length]
    (.write pending input offset length)
    (let [all (.toByteArray pending)]
      (.reset pending)
      all))
  (^:private ^bytes concludePadding [this ^bytes input ^long offset ^long length ^bytes output]
    (let [size (alength output), held (.size pending), total (+ held length)
          whole (Arrays/copyOf (.toByteArray pending) size)]
      (.reset pending)
      (System/arraycopy input offset whole held length)
      (Arrays/fill whole total size (unchecked-byte (- size total)))
      (.crypt this whole 0 size size output)))
  (^:private ^bytes concludeUnpadding [this ^bytes input ^long offset ^long length ^long room]
    (let [held (.toByteArray pending), link chained, total (+ (alength held) length)
          plain (when (zero? (rem total block)) (.crypt this input offset length total (byte-array total)))
          padding (if (and plain (pos? total)) (padding-size plain block) 0)]
      (when (and plain (<= 0 padding) (> (- total padding) room))
        (.rewind this link)
        (.write pending held 0 (alength held))
        (check-room (- total padding) room))
      (.rewind this iv)
      (cond (nil? plain) (throw (IllegalBlockSizeException.
                                 (str "Input length must be multiple of " block " when decrypting with padded cipher")))
            (neg? padding)
            (throw (BadPaddingException. (str "Given final block not properly padded. Such issues can arise"
                                              " if a bad key is used during decryption.")))
            :else (bytes/slice plain 0 (- total padding)))))
  (^:private ^bytes concludeChecking [this ^bytes input ^long offset ^long length ^bytes output]
    (when (< (+ (.size pending) length) tag-size)
      (throw (AEADBadTagException. (str "Input data too short to contain an expected tag length of " tag-size
                                        "bytes"))))
    (.crypt this input offset length (alength output) output)
    (if (.hasTag state (.toByteArray pending) 0 tag-size) output (throw (AEADBadTagException. "Tag mismatch")))))

(defn symmetric-transform
  "Nil if there is none. The mode and the padding are in capitals, or nil for the defaults."
  [^String algorithm mode padding]
  (let [plain? (= padding "NOPADDING"), padded? (or (nil? padding) (= padding "PKCS5PADDING"))]
    (case algorithm
      ("ChaCha20" "ChaCha20-Poly1305")
      (when (or (nil? mode) (and (= mode "NONE") plain?))
        (SymmetricTransform. "ChaCha20" nil (if (= algorithm "ChaCha20") :chacha :poly1305) false))

      (let [aes? (.startsWith algorithm "AES")
            mode (case mode
                   (nil "ECB") :ecb
                   "CBC" :cbc
                   ("CFB" "CFB128") (when aes? :cfb)
                   ("OFB" "OFB128") (when (and aes? plain?) :ofb)
                   "CTR" (when (and aes? plain?) :ctr)
                   "GCM" (when (and aes? plain?) :gcm)
                   nil)]
        (when (and mode (or plain? padded?))
          (SymmetricTransform. (if aes? "AES" algorithm) ({"AES_128" 16, "AES_192" 24, "AES_256" 32} algorithm)
                               mode (boolean padded?)))))))
