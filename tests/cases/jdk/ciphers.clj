(ns jdk.ciphers
  (:require [clojure.java.io :as io])
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream)
           (java.nio ByteBuffer)
           (java.security AlgorithmParameters Key SecureRandom)
           (java.security.spec AlgorithmParameterSpec)
           (javax.crypto Cipher CipherInputStream CipherOutputStream KeyGenerator Mac SecretKeyFactory)
           (javax.crypto.interfaces PBEKey)
           (javax.crypto.spec ChaCha20ParameterSpec GCMParameterSpec IvParameterSpec PBEKeySpec SecretKeySpec)))

(defn hex [data] (when data (apply str (map #(format "%02x" %) data))))

(defmacro attempt [form]
  `(try (let [value# ~form] (if (bytes? value#) (hex value#) value#))
        (catch Exception e# (class e#))))
(defmacro show [& forms] `(do ~@(for [form forms] `(prn '~form (attempt ~form)))))
(defmacro explain [& forms] `(do ~@(for [form forms] `(prn '~form (try ~form (catch Exception e# (str e#)))))))

(defn counting ^bytes [size] (byte-array (range size)))
(defn secret ^Key [algorithm size] (SecretKeySpec. (counting size) ^String algorithm))
(defn iv ^AlgorithmParameterSpec [size] (IvParameterSpec. (counting size)))
(defn gcm ^AlgorithmParameterSpec [bits size] (GCMParameterSpec. bits (counting size)))

(defn cipher ^Cipher [transformation mode ^Key key ^AlgorithmParameterSpec spec]
  (doto (Cipher/getInstance transformation) (.init (int mode) key spec)))
(defn cbc ^Cipher [mode] (cipher "AES/CBC/PKCS5Padding" mode (secret "AES" 16) (iv 16)))
(defn sealed ^Cipher [mode] (cipher "AES/GCM/NoPadding" mode (secret "AES" 32) (gcm 128 12)))

(defn in-pieces [^Cipher cipher data]
  (let [updates (mapv #(.update cipher (byte-array %)) (partition-all 11 data))]
    (conj updates (.doFinal cipher))))

(defn transformations []
  (doseq [[transformation key spec]
          [["AES" (secret "AES" 16)] ["aes/ecb/nopadding" (secret "AES" 24)]
           ["AES/CBC/PKCS5Padding" (secret "AES" 32) (iv 16)]
           ["AES_128/CBC/NoPadding" (secret "AES" 16) (iv 16)] ["AES/CTR/NoPadding" (secret "AES" 16) (iv 16)]
           ["AES/CFB/NoPadding" (secret "AES" 16) (iv 16)] ["AES/CFB/PKCS5Padding" (secret "AES" 16) (iv 16)]
           ["AES/OFB/NoPadding" (secret "AES" 16) (iv 16)] ["AES/GCM/NoPadding" (secret "AES" 32) (gcm 128 12)]
           ["AES/GCM/NoPadding" (secret "AES" 16) (gcm 96 40)] ["DESede/CBC/PKCS5Padding" (secret "DESede" 24) (iv 8)]
           ["ChaCha20-Poly1305" (secret "ChaCha20" 32) (iv 12)]
           ["ChaCha20" (secret "ChaCha20" 32) (ChaCha20ParameterSpec. (counting 12) 7)]]
          size [0 5 32 75]]
    (let [make #(cipher transformation % key spec), data (counting size)]
      (prn transformation size (.getBlockSize ^Cipher (make 1)) (.getOutputSize ^Cipher (make 1) size)
           (attempt (let [whole (.doFinal ^Cipher (make 1) data)
                          pieces (in-pieces (make 1) data)
                          back (in-pieces (make 2) whole)]
                      [(hex whole) (= (seq whole) (seq (mapcat seq pieces))) (mapv count pieces)
                       (= (seq data) (seq (mapcat seq back)) (seq (.doFinal ^Cipher (make 2) whole)))
                       (mapv count back)]))))))

(defn mistakes []
  (explain (Cipher/getInstance "AES/CBC") (Cipher/getInstance "Enigma") (Cipher/getInstance "AES/CBC/PKCS7Padding")
           (.doFinal (Cipher/getInstance "AES")) (cipher "AES" 1 (secret "AES" 5) nil)
           (cipher "AES" 1 (secret "DES" 16) nil)
           (cipher "AES" 1 (secret "AES" 16) (iv 16)) (cipher "AES/CBC/NoPadding" 1 (secret "AES" 16) (iv 15))
           (.init (Cipher/getInstance "AES/CBC/NoPadding") 2 (secret "AES" 16))
           (.doFinal (cbc 2) (counting 32)) (.doFinal (cbc 2) (counting 31)) (.doFinal (sealed 2) (counting 40))
           (.init (sealed 1) 1 (secret "AES" 32) (gcm 128 12)) (str (cbc 1)) (Mac/getInstance "HmacSHA2")
           (.doFinal (Mac/getInstance "HmacSHA1")) (SecretKeySpec. (counting 0) "AES"))
  (show (Cipher/getInstance "AES/GCM/PKCS5Padding") (Cipher/getInstance nil) (cipher "AES" 9 (secret "AES" 16) nil)
        (cipher "AES/GCM/NoPadding" 1 (secret "AES" 16) (iv 12))
        (cipher "AES/GCM/NoPadding" 1 (secret "AES" 16) (gcm 64 12))
        (cipher "AES_256/GCM/NoPadding" 1 (secret "AES" 16) (gcm 128 12))
        (cipher "ChaCha20-Poly1305" 1 (secret "AES" 16) (iv 12))
        (.doFinal (doto (sealed 1) .doFinal)) (.doFinal (sealed 2) (counting 3)) (.updateAAD (cbc 1) (counting 3))
        (.updateAAD (doto (sealed 1) (.update (counting 20))) (counting 3)) (.update (cbc 1) (counting 0))
        (.update (cbc 1) (counting 4) 2 3) (.doFinal (cbc 1) nil) (.doFinal (cbc 1) (counting 16) 0 16 (byte-array 31))
        (.doFinal (cipher "ChaCha20" 1 (secret "ChaCha20" 32) (ChaCha20ParameterSpec. (counting 12) -1)) (counting 64))
        (IvParameterSpec. (counting 4) 2 3) (GCMParameterSpec. -1 (counting 1)) (Cipher/getMaxAllowedKeyLength "AES")))

(defn uses []
  (let [with-data (fn ^Cipher [mode text]
                    (doto (sealed mode) (.updateAAD (counting 5)) (.updateAAD (.getBytes ^String text))))
        message (.doFinal ^Cipher (with-data 1 "header") (counting 20))
        encrypted (.doFinal (cbc 1) (counting 40))
        reused (cbc 1)
        picked (doto (Cipher/getInstance "AES/GCM/NoPadding") (.init Cipher/ENCRYPT_MODE (secret "AES" 16)))
        retried (doto (cbc 2) (.update encrypted 0 36))
        output (byte-array 24)]
    (show message (.doFinal ^Cipher (with-data 2 "header") message) (.doFinal ^Cipher (with-data 2 "other") message)
          (.doFinal reused (counting 3)) (.doFinal reused (counting 3)) (.getIV reused)
          (.getEncoded (.getParameters reused))
          (count (.getIV picked))
          (.getTLen ^GCMParameterSpec (.getParameterSpec (.getParameters picked) GCMParameterSpec))
          (.doFinal (doto (Cipher/getInstance "AES/GCM/NoPadding") (.init 2 (secret "AES" 16) (.getParameters picked)))
                    (.doFinal picked (counting 4)))
          (.getIV ^GCMParameterSpec (.getParameterSpec (doto (AlgorithmParameters/getInstance "GCM")
                                                         (.init (.getEncoded (.getParameters (sealed 1)))))
                                                       GCMParameterSpec))
          (.doFinal retried encrypted 36 12 output 1) (.doFinal retried encrypted 36 12 output 0) output
          (let [in (ByteBuffer/wrap (counting 20)), out (ByteBuffer/allocate 50)]
            [(.doFinal (cbc 1) in out) (.position in) (.position out) (hex (.array out))])
          (let [data (counting 48)] [(.doFinal (cbc 1) data 0 20 data 4) (hex data)])
          (= (secret "AES" 24) (.unwrap (cbc 4) (.wrap (cbc 3) (secret "AES" 24)) "AES" Cipher/SECRET_KEY))
          (.unwrap (cbc 4) (counting 16) "AES" Cipher/SECRET_KEY) (.doFinal (cbc 3)) (hash (secret "AES" 16)))))

(defn streams []
  (doseq [make [cbc sealed]]
    (let [sink (ByteArrayOutputStream.), data (counting 20000)]
      (with-open [out (CipherOutputStream. sink (make 1))]
        (.write out 200)
        (io/copy data out))
      (let [encrypted (.toByteArray sink), open #(CipherInputStream. (ByteArrayInputStream. %) (make 2))]
        (with-open [^CipherInputStream in (open encrypted)]
          (show (count encrypted) (.read in) (= (seq data) (seq (.readAllBytes in))) (.read in) (.markSupported in)))
        (show (.readAllBytes ^CipherInputStream (open (byte-array (butlast encrypted)))))))))

(defn macs []
  (doseq [algorithm ["HmacMD5" "HmacSHA1" "HmacSHA224" "hmacsha256" "HmacSHA384" "HmacSHA512" "HmacSHA3-224"
                     "HmacSHA3-512"]
          size [3 200]
          :let [mac (doto (Mac/getInstance algorithm) (.init (secret "any" size)) (.update (byte 1)))
                ^Mac twin (.clone mac)]]
    (prn (.getAlgorithm mac) (.getMacLength mac) (hex (.doFinal mac (counting 300))) (hex (.doFinal mac))
         (hex (.doFinal (doto twin (.update (ByteBuffer/wrap (counting 9))) (.update (counting 9) 2 3)))))))

(defn derived-keys []
  (doseq [digest ["SHA1" "SHA256" "SHA512"], password ["" "pässword"]
          :let [factory (SecretKeyFactory/getInstance (str "PBKDF2WithHmac" digest))
                ^PBEKey key (.generateSecret factory (PBEKeySpec. (char-array password) (counting 8) 100 600))]]
    (prn (.getAlgorithm key) (.getFormat key) (.getIterationCount key) (hex (.getEncoded key))))
  (show (.generateSecret (SecretKeyFactory/getInstance "PBKDF2WithHmacSHA1") (PBEKeySpec. (char-array "a")))
        (PBEKeySpec. (char-array "a") (counting 0) 1 8)
        (.getPassword (doto (PBEKeySpec. (char-array "a")) .clearPassword))
        (.init (KeyGenerator/getInstance "AES") 100) (KeyGenerator/getInstance "Enigma"))
  (doseq [algorithm ["AES" "ChaCha20" "DESede" "HmacSHA1" "HmacSHA256" "HmacSHA512"]
          :let [seeded (doto (SecureRandom/getInstance "SHA1PRNG") (.setSeed 1))
                key (.generateKey (doto (KeyGenerator/getInstance algorithm) (.init seeded)))]]
    (prn (.getAlgorithm key) (hex (.getEncoded key)))))

(defn -main []
  (transformations)
  (mistakes)
  (uses)
  (streams)
  (macs)
  (derived-keys))
