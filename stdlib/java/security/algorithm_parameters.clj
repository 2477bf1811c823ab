(ns java.security.algorithm-parameters
  (:require [java.security.curves :as curves]
            [java.security.der :as der]
            [java.security.provider :as provider]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException)
           (java.security Provider)
           (java.security.curves NamedCurve)
           (java.security.spec AlgorithmParameterSpec ECGenParameterSpec InvalidParameterSpecException)
           (javax.crypto.spec GCMParameterSpec IvParameterSpec)))

(def ^:private ^:const usual-tag-size 12)

(defn- checked [kind spec]
  (or (case kind
        "EC" (curves/described-by spec)
        "GCM" (when (instance? GCMParameterSpec spec) spec)
        (when (and (instance? IvParameterSpec spec)
                   (== (alength (.getIV ^IvParameterSpec spec)) (case kind "AES" 16, "DESede" 8, 12)))
          spec))
      (der/malformed (str "Inappropriate parameters for " kind))))

(defn- decode [kind element]
  (case kind
    "EC" (ECGenParameterSpec. (der/oid element))
    "GCM" (let [[nonce tag-size] (der/items element)]
            (GCMParameterSpec. (int (* 8 (if tag-size (der/small-integer tag-size) usual-tag-size)))
                               (der/octets nonce)))
    (IvParameterSpec. (der/octets element))))

(defn- encode [kind spec]
  (case kind
    "EC" (der/encode-oid (.-oid ^NamedCurve spec))
    "GCM" (let [^GCMParameterSpec spec spec, tag-size (quot (.getTLen spec) 8)]
            (der/encode-sequence (der/encode-octets (.getIV spec))
                                 (when-not (== tag-size usual-tag-size) (der/encode-integer tag-size))))
    (der/encode-octets (.getIV ^IvParameterSpec spec))))

(defclass java.security.AlgorithmParameters [^String algorithm ^String kind ^:unsynchronized-mutable spec]
  (^:private new [_ ^String algorithm ^String kind])
  (^:static ^AlgorithmParameters getInstance [^String algorithm]
    (AlgorithmParameters. algorithm (provider/require-algorithm provider/parameters "AlgorithmParameters" algorithm)))
  (^:static ^AlgorithmParameters getInstance [^String algorithm ^String provider]
    (AlgorithmParameters/getInstance (provider/check-provider provider/parameters algorithm provider)))
  (^:static ^AlgorithmParameters getInstance [^String algorithm ^Provider provider]
    (AlgorithmParameters/getInstance (provider/check-provider provider/parameters algorithm provider)))
  (^String getAlgorithm [_] algorithm)
  (^Provider getProvider [_] (provider/provider-of provider/parameters algorithm))

  (^void init [_ ^AlgorithmParameterSpec given]
    (when spec (throw (InvalidParameterSpecException. "already initialized")))
    (set! spec (der/rethrow-as InvalidParameterSpecException "" (checked kind given))))
  (^void init [_ ^bytes encoded]
    (when spec (throw (IOException. "already initialized")))
    (set! spec (der/rethrow-as IOException "" (checked kind (decode kind (der/parse encoded))))))
  (^bytes getEncoded [_] (encode kind (or spec (throw (IOException. "not initialized")))))
  (^AlgorithmParameterSpec getParameterSpec [_ ^Class wanted]
    (cond (nil? spec) (throw (InvalidParameterSpecException. "not initialized"))
          (instance? wanted spec) spec
          (and (= kind "EC") (.isAssignableFrom wanted ECGenParameterSpec))
          (ECGenParameterSpec. (.-oid ^NamedCurve spec))
          :else (throw (InvalidParameterSpecException. "Inappropriate parameter specification")))))
