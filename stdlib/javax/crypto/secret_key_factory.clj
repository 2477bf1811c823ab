(ns javax.crypto.secret-key-factory
  "Keys from passwords, by PBKDF2."
  (:require [java.security.provider :as provider]
            [kiln.class :refer [defclass]])
  (:import (java.nio.charset StandardCharsets)
           (java.security InvalidKeyException Provider)
           (java.security.spec InvalidKeySpecException KeySpec)
           (javax.crypto SecretKey)
           (javax.crypto.interfaces PBEKey)
           (javax.crypto.spec PBEKeySpec SecretKeySpec)
           (kiln.lang PasswordKeys)))

(defclass ^:final DerivedKey [^chars password ^bytes salt ^int iterations] :extends SecretKeySpec
  PBEKey
  (new [_ ^bytes secret ^String algorithm ^chars password ^bytes salt ^int iterations] (super/new secret algorithm))
  (^chars getPassword [_] (aclone password))
  (^bytes getSalt [_] (aclone salt))
  (^int getIterationCount [_] iterations))

(defn- refuse [^String message] (throw (InvalidKeySpecException. message)))

(defn- derive-key ^SecretKey [^String kind ^PBEKeySpec spec]
  (let [password (.getPassword spec), salt (or (.getSalt spec) (refuse "Salt not found"))
        size (quot (.getKeyLength spec) 8), iterations (.getIterationCount spec)]
    (when (zero? size) (refuse "Key length not found"))
    (DerivedKey. (PasswordKeys/pbkdf2 (provider/digest-of-hmac kind)
                                      (.getBytes (String. password) StandardCharsets/UTF_8)
                                      salt iterations size)
                 kind password salt iterations)))

(defn- spec-of ^PBEKeySpec [^PBEKey key]
  (PBEKeySpec. (.getPassword key) (.getSalt key) (.getIterationCount key) (* 8 (alength (.getEncoded key)))))

(defclass javax.crypto.SecretKeyFactory [^String algorithm ^String kind]
  (^:private new [_ ^String algorithm ^String kind])
  (^:static ^SecretKeyFactory getInstance [^String algorithm]
    (SecretKeyFactory. algorithm
                       (provider/require-algorithm provider/secret-key-factories "SecretKeyFactory" algorithm)))
  (^:static ^SecretKeyFactory getInstance [^String algorithm ^String provider]
    (SecretKeyFactory/getInstance (provider/check-provider provider/secret-key-factories algorithm provider)))
  (^:static ^SecretKeyFactory getInstance [^String algorithm ^Provider provider]
    (SecretKeyFactory/getInstance (provider/check-provider provider/secret-key-factories algorithm provider)))
  (^String getAlgorithm [_] algorithm)
  (^Provider getProvider [_] (provider/provider-of provider/secret-key-factories algorithm))

  (^SecretKey generateSecret [_ ^KeySpec spec]
    (if (instance? PBEKeySpec spec) (derive-key kind spec) (refuse "Only PBEKeySpec is accepted")))
  (^KeySpec getKeySpec [_ ^SecretKey key ^Class wanted]
    (cond (not (instance? PBEKey key)) (refuse "Only PBEKey is accepted")
          (not (and wanted (.isAssignableFrom wanted PBEKeySpec))) (refuse "Only PBEKeySpec is accepted")
          :else (spec-of key)))
  (^SecretKey translateKey [_ ^SecretKey key]
    (when-not (and (instance? PBEKey key) (.equalsIgnoreCase kind (.getAlgorithm key)))
      (throw (InvalidKeyException. (str "Only " kind " key with RAW format is accepted"))))
    (if (instance? DerivedKey key) key (derive-key kind (spec-of key)))))
