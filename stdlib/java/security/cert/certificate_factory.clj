(ns java.security.cert.certificate-factory
  (:require [java.security.cert.decoding :as decoding]
            [java.security.der :as der]
            [java.security.provider :as provider]
            [kiln.class :refer [defclass]])
  (:import (java.io IOException InputStream)
           (java.security NoSuchAlgorithmException Provider)
           (java.security.cert Certificate CertificateException)
           (java.util ArrayList Base64 Collection)))

(defn- line-from
  "The line that begins with the byte `lead`, trimmed. Nil at the end."
  ^String [^InputStream in lead]
  (when-not (neg? lead)
    (let [line (StringBuilder.)]
      (loop [code (long lead)]
        (when-not (or (neg? code) (== code 10))
          (.append line (char code))
          (recur (long (.read in)))))
      (.trim (.toString line)))))

(defn- read-pem [^InputStream in lead]
  (loop [line (line-from in lead), ^StringBuilder digits nil]
    (cond (nil? line) (when digits (der/malformed "Incomplete data"))
          (nil? digits) (recur (line-from in (.read in)) (when (.startsWith line "-----BEGIN") (StringBuilder.)))
          (.startsWith line "-----END") (.decode (Base64/getMimeDecoder) (.toString digits))
          :else (recur (line-from in (.read in)) (.append digits line)))))

(defn read-encoding
  "The bytes of the next certificate, from DER or PEM, or nil. It reads no further than that."
  [^InputStream in]
  (when (nil? in) (throw (CertificateException. "Missing input stream")))
  (try (der/rethrow-as CertificateException "Could not parse certificate: "
         (let [lead (.read in)]
           (if (== lead der/sequence-tag) (der/read-rest in lead) (read-pem in lead))))
       (catch IOException cause (throw (CertificateException. (str "Could not parse certificate: " cause) cause)))))

(defclass java.security.cert.CertificateFactory [^String type]
  (^:private new [_ ^String type])
  (^:static ^CertificateFactory getInstance [^String type]
    (try (provider/require-algorithm provider/certificate-factories "CertificateFactory" type)
         (catch NoSuchAlgorithmException cause (throw (CertificateException. (str type " not found") cause))))
    (CertificateFactory. type))
  (^:static ^CertificateFactory getInstance [^String type ^String provider]
    (CertificateFactory/getInstance type)
    (CertificateFactory. (provider/check-provider provider/certificate-factories type provider)))
  (^:static ^CertificateFactory getInstance [^String type ^Provider provider]
    (CertificateFactory/getInstance type (.getName provider)))
  (^String getType [_] type)
  (^Provider getProvider [_] (provider/provider-of provider/certificate-factories type))

  (^Certificate generateCertificate [_ ^InputStream in]
    (if-let [encoded (read-encoding in)]
      (decoding/decode encoded)
      (throw (CertificateException. "Could not parse certificate: java.io.IOException: Empty input"))))
  (^Collection generateCertificates [_ ^InputStream in]
    (when (nil? in) (throw (CertificateException. "Missing input stream")))
    (let [all (.readAllBytes in), source (java.io.ByteArrayInputStream. all)
          found (mapv decoding/decode (take-while some? (repeatedly #(read-encoding source))))]
      (when (and (empty? found) (pos? (alength all))) (throw (CertificateException. "No certificate data found")))
      (ArrayList. ^Collection found))))
