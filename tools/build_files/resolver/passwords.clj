(ns build-files.resolver.passwords
  "Reads the passwords that `mvn --encrypt-password` writes."
  (:require [build-files.resolver.session :refer [fail]])
  (:import (java.security GeneralSecurityException MessageDigest)
           (java.util Arrays Base64)
           (javax.crypto Cipher)
           (javax.crypto.spec IvParameterSpec SecretKeySpec)))

(defn- encrypted-part [password]
  (second (re-find #"(?<!\\)\{([A-Za-z0-9+/]{40,}=*)}" (str password))))

(defn- decrypt
  "The bytes are a salt of 8, the length of a filler, the text under AES, and the filler."
  [^String base64 ^String secret]
  (let [content (.decode (Base64/getDecoder) base64)
        material (.digest (doto (MessageDigest/getInstance "SHA-256")
                            (.update (.getBytes secret "UTF-8"))
                            (.update content 0 8)))
        cipher (doto (Cipher/getInstance "AES/CBC/PKCS5Padding")
                 (.init Cipher/DECRYPT_MODE (SecretKeySpec. material 0 16 "AES") (IvParameterSpec. material 16 16)))]
    (String. (.doFinal cipher (Arrays/copyOfRange content 9 (int (- (alength content) (aget content 8))))) "UTF-8")))

(defn reveal
  "A password in the clear. `master` is a delay of the encrypted master password."
  [password master]
  (let [refuse #(fail "a password in ~/.m2/settings.xml is encrypted, and ~/.m2/settings-security.xml has no "
                      "master password that opens it")]
    (if-let [encrypted (encrypted-part password)]
      (try
        (decrypt encrypted (decrypt (or (encrypted-part @master) (refuse)) "settings.security"))
        (catch GeneralSecurityException _ (refuse))
        (catch IllegalArgumentException _ (refuse)))
      password)))
