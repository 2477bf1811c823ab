(ns javax.crypto.internal.rsa
  "RSA as a cipher, of one block."
  (:require [java.security.byte-arrays :as bytes]
            [java.security.der :as der]
            [java.security.keys :as keys]
            [java.security.provider :as provider]
            [javax.crypto.internal.transform :refer [check-room]]
            [kiln.class :refer [defclass]])
  (:import (java.io ByteArrayOutputStream)
           (java.security AlgorithmParameters InvalidAlgorithmParameterException InvalidKeyException Key PrivateKey
                          SecureRandom)
           (java.security.interfaces RSAKey)
           (java.security.spec MGF1ParameterSpec)
           (javax.crypto BadPaddingException IllegalBlockSizeException)
           (javax.crypto.internal.transform Transform)
           (javax.crypto.spec OAEPParameterSpec PSource$PSpecified)
           (kiln.lang Digest)))

(def ^:private ^:const pkcs1-overhead 11)

;; A padding is a map. Its :scheme is :none, :pkcs1 or :oaep, and the last has a :digest, a :mask-digest and a :label.

(defn- oaep [digest mask-digest label]
  (let [[digest mask-digest] (map #(provider/standard-name provider/digests %) [digest mask-digest])]
    (when (and digest mask-digest (not (.contains (str digest mask-digest) "/")))
      {:scheme :oaep, :digest digest, :mask-digest mask-digest, :label label})))

(defn- oaep-of [^OAEPParameterSpec spec]
  (let [mask (.getMGFParameters spec), label (.getPSource spec)]
    (when (and (.equalsIgnoreCase "MGF1" (.getMGFAlgorithm spec)) (instance? MGF1ParameterSpec mask)
               (instance? PSource$PSpecified label))
      (oaep (.getDigestAlgorithm spec) (.getDigestAlgorithm ^MGF1ParameterSpec mask)
            (.getValue ^PSource$PSpecified label)))))

(defn- overhead ^long [{:keys [scheme ^String digest]}]
  (case scheme :none 0, :pkcs1 pkcs1-overhead, :oaep (+ 2 (* 2 (.resultSize (Digest. digest))))))

(defn- unpad-signed
  "What a private key has encrypted is no secret, so the time that this takes does not matter."
  [^bytes block]
  (let [filler (count (take-while #(== -1 %) (drop 2 block))), start (+ filler 3)]
    (when (and (= [0 1] (take 2 block)) (<= pkcs1-overhead start (alength block)) (zero? (aget block (dec start))))
      (bytes/slice block start (alength block)))))

(defn- apply-key
  "Nil if the input is not valid."
  [^Key key encrypts? {:keys [scheme digest mask-digest label]} input width random]
  (let [operations (keys/operations key), private? (instance? PrivateKey key), label (or label (byte-array 0))
        exponentiate #(.exponentiate operations (bytes/fit input width) private? random)]
    (der/rethrow-as BadPaddingException ""
      (locking operations
        (cond (= scheme :none) (exponentiate)
              (and encrypts? private?) (.signHash operations nil input -1 random)
              encrypts? (.encryptBlock operations input digest mask-digest label random)
              private? (.decryptBlock operations (bytes/fit input width) digest mask-digest label random)
              :else (some-> (exponentiate) unpad-signed))))))

(defclass ^:final RsaTransform
  [named-padding ^ByteArrayOutputStream pending ^:unsynchronized-mutable padding ^:unsynchronized-mutable ^Key key
   ^:unsynchronized-mutable ^boolean encrypts ^:unsynchronized-mutable ^long width
   ^:unsynchronized-mutable ^SecureRandom random]
  Transform
  (new [_ named-padding] (set! pending (ByteArrayOutputStream.)))
  (^void begin [_ ^boolean encrypts? ^Key given spec ^SecureRandom source]
    (when-not (instance? RSAKey given) (throw (InvalidKeyException. "Not an RSA key")))
    (let [oaep? (= :oaep (:scheme named-padding))]
      (when (and oaep? (= encrypts? (instance? PrivateKey given)))
        (throw (InvalidKeyException. "OAEP cannot be used to sign or verify signatures")))
      (set! padding (or (if spec (and oaep? (instance? OAEPParameterSpec spec) (oaep-of spec)) named-padding)
                        (throw (InvalidAlgorithmParameterException. "Parameters not supported")))))
    (keys/operations given)
    (set! width (quot (+ (.bitLength (.getModulus ^RSAKey given)) 7) 8))
    (when (> (overhead padding) width) (throw (InvalidKeyException. "Key is too short for this padding")))
    (set! key given)
    (set! encrypts encrypts?)
    (set! random source)
    (.reset pending))
  (^void addAssociated [_ ^bytes _input ^long _offset ^long _length]
    (throw (UnsupportedOperationException. "This cipher takes no associated data")))
  ;; One byte too many is enough to reject it.
  (^bytes proceed [_ ^bytes input ^long offset ^long length ^long _room]
    (.write pending input offset (min length (- (inc width) (.size pending))))
    (byte-array 0))
  (^bytes conclude [this ^bytes input ^long offset ^long length ^long room]
    (check-room width room)
    (.proceed this input offset length room)
    (let [all (.toByteArray pending), most (if encrypts (- width (overhead padding)) width)]
      (.reset pending)
      (when (> (alength all) most)
        (throw (IllegalBlockSizeException. (str "Data must not be longer than " most " bytes"))))
      (or (apply-key key encrypts padding all width random)
          (throw (BadPaddingException. "Padding error in decryption")))))
  (^long largestOutput [_ ^long _length] width)
  (^long blockSize [_] 0)
  (^bytes currentIv [_] nil)
  (^AlgorithmParameters currentParameters [_]
    (when (= :oaep (:scheme named-padding))
      (throw (UnsupportedOperationException. "Kiln has no AlgorithmParameters for OAEP")))))

(defn rsa-transform
  "Nil if there is none. The mode and the padding are in capitals, or nil for the defaults."
  [mode ^String padding]
  (when (contains? #{nil "ECB"} mode)
    (some-> (case padding
              (nil "PKCS1PADDING") {:scheme :pkcs1}
              "NOPADDING" {:scheme :none}
              "OAEPPADDING" (oaep "SHA-1" "SHA-1" nil)
              ;; Despite the name, the JVM makes the masks with SHA-1.
              (when (and (.startsWith padding "OAEPWITH") (.endsWith padding "ANDMGF1PADDING"))
                (oaep (subs padding (count "OAEPWITH") (- (count padding) (count "ANDMGF1PADDING"))) "SHA-1" nil)))
            RsaTransform.)))
