(ns java.security.cert.decoding
  "The parts of an X.509 certificate, as RFC 5280 lays them out. Whether to trust one is not decided here."
  (:require [java.security.der :as der]
            [java.security.keys :as keys]
            [kiln.class :refer [defclass]])
  (:import (java.nio.charset StandardCharsets)
           (java.security Principal Provider PublicKey Signature SignatureException)
           (java.security.cert CertificateException CertificateExpiredException CertificateNotYetValidException
                               CertificateParsingException X509Certificate)
           (java.security.spec MGF1ParameterSpec PSSParameterSpec)
           (java.time DateTimeException LocalDate)
           (java.util ArrayList Arrays Collection Collections Date List Set TreeSet)
           (javax.security.auth.x500 X500Principal)))

(def ^:private signature-names
  {"1.2.840.113549.1.1.4" "MD5withRSA", "1.2.840.113549.1.1.5" "SHA1withRSA", "1.2.840.113549.1.1.10" "RSASSA-PSS",
   "1.2.840.113549.1.1.11" "SHA256withRSA", "1.2.840.113549.1.1.12" "SHA384withRSA",
   "1.2.840.113549.1.1.13" "SHA512withRSA", "1.2.840.113549.1.1.14" "SHA224withRSA",
   "1.2.840.10045.4.1" "SHA1withECDSA", "1.2.840.10045.4.3.1" "SHA224withECDSA",
   "1.2.840.10045.4.3.2" "SHA256withECDSA", "1.2.840.10045.4.3.3" "SHA384withECDSA",
   "1.2.840.10045.4.3.4" "SHA512withECDSA", "1.3.101.112" "Ed25519", "1.3.101.113" "Ed448"})

(def digest-names
  {"1.3.14.3.2.26" "SHA-1", "2.16.840.1.101.3.4.2.1" "SHA-256", "2.16.840.1.101.3.4.2.2" "SHA-384",
   "2.16.840.1.101.3.4.2.3" "SHA-512", "2.16.840.1.101.3.4.2.4" "SHA-224"})

(def ^:private standard-extensions
  {:key-usage "2.5.29.15", :subject-names "2.5.29.17", :issuer-names "2.5.29.18", :basic-constraints "2.5.29.19",
   :policies "2.5.29.32", :extended-key-usage "2.5.29.37", :name-constraints "2.5.29.30"})

(def ^:private ^:const issuer-id-tag 0x81)
(def ^:private ^:const subject-id-tag 0x82)

(defn- decode-time
  "Milliseconds, from YYMMDDHHMMSSZ or the same with a century."
  ^long [element]
  (let [given (String. (der/contents element) StandardCharsets/ISO_8859_1)
        text (cond (not (== der/short-time-tag (der/tag-of element))) given
                   (neg? (compare given "50")) (str "20" given)
                   :else (str "19" given))
        _ (when-not (and (<= 15 (count text)) (.endsWith ^String text "Z")) (der/malformed "A time is malformed"))
        [year month day hour minute seconds]
        (map #(Integer/parseInt (subs text %1 %2)) [0 4 6 8 10 12] [4 6 8 10 12 14])
        days (try (.toEpochDay (LocalDate/of (int year) (int month) (int day)))
                  (catch DateTimeException _ (der/malformed "A time is malformed")))]
    (* 1000 (+ (* 86400 (long days)) (* 3600 (long hour)) (* 60 (long minute)) (long seconds)))))

(defn- decode-extensions [element]
  (when element
    (reduce (fn [found extension]
              (let [parts (der/items extension), oid (der/oid (first parts)), flag (der/tagged parts der/boolean-tag)]
                (when (found oid) (der/malformed "Duplicate extensions not allowed"))
                (assoc found oid {:critical? (boolean (and flag (not-every? zero? (der/contents flag))))
                                  :value (der/octets (peek parts))})))
            {} (der/items (der/inner element)))))

(defn- address-text [^bytes address]
  (let [unsigned (map #(bit-and % 255) address)]
    (apply str (if (== 4 (alength address))
                 (interpose "." unsigned)
                 (interpose ":" (for [[high low] (partition 2 unsigned)] (Long/toHexString (+ (* 256 high) low))))))))

(defn- fixed-list ^List [items] (Collections/unmodifiableList (ArrayList. ^Collection (vec items))))

(defn- decode-general-name [element]
  (let [kind (bit-and (der/tag-of element) 31)]
    (fixed-list [(Integer/valueOf (int kind))
                 (case kind
                   (1 2 6) (String. (der/contents element) StandardCharsets/ISO_8859_1)
                   4 (.getName (X500Principal. (der/contents element)))
                   7 (address-text (der/contents element))
                   8 (der/oid-text (der/contents element))
                   (der/encoding element))])))

(defn- decode-pss ^PSSParameterSpec [element]
  (let [part #(some-> (der/tagged (der/items element) (+ der/explicit-tag %)) der/inner)
        digest #(let [oid (der/oid (first (der/items %)))] (digest-names oid oid))]
    (PSSParameterSpec. (if (part 0) (digest (part 0)) "SHA-1") "MGF1"
                       (MGF1ParameterSpec. (if (part 1) (digest (second (der/items (part 1)))) "SHA-1"))
                       (if (part 2) (der/small-integer (part 2)) 20) 1)))

(defn- decode-parts [encoded]
  (let [[signed algorithm signature] (der/items (der/parse encoded))
        all (der/items signed)
        versioned? (== der/explicit-tag (der/tag-of (first all)))
        [serial inner-algorithm issuer validity subject key & optional] (if versioned? (rest all) all)
        [from until] (der/items validity)
        [algorithm-id parameters] (der/items algorithm)]
    (when-not (= (der/oid algorithm-id) (der/oid (first (der/items inner-algorithm))))
      (der/malformed "Signature algorithm mismatch"))
    {:version (if versioned? (inc (der/small-integer (der/inner (first all)))) 1)
     :serial (der/integer serial)
     :signed signed
     :algorithm (der/oid algorithm-id)
     :parameters (when-not (== der/null-tag (der/tag-of parameters)) parameters)
     :signature (der/bits signature)
     :issuer (X500Principal. (der/encoding issuer))
     :subject (X500Principal. (der/encoding subject))
     :from (decode-time from)
     :until (decode-time until)
     :key (let [encoded (der/encoding key)]
            (delay (der/rethrow-as CertificateParsingException "" (keys/decode-public encoded))))
     :issuer-id (der/tagged optional issuer-id-tag)
     :subject-id (der/tagged optional subject-id-tag)
     :extensions (decode-extensions (der/tagged optional (+ der/explicit-tag 3)))}))

(defn- extension
  "What `decode` makes of the value of a standard extension, if the certificate has it."
  [parts extension-name decode]
  (der/rethrow-as CertificateParsingException ""
    (some-> parts :extensions (get (standard-extensions extension-name)) :value der/parse decode)))

(defn- extension-oids [parts critical?]
  (when-let [extensions (:extensions parts)]
    (TreeSet. ^Collection (filterv #(= critical? (:critical? (extensions %))) (keys extensions)))))

(defn- general-names [element] (some->> (seq (der/items element)) (map decode-general-name) fixed-list))

(defn- longest-path [element]
  (let [parts (der/items element), authority (der/tagged parts der/boolean-tag)]
    (when (and authority (not-every? zero? (der/contents authority)))
      (or (some-> (der/tagged parts der/integer-tag) der/small-integer) Integer/MAX_VALUE))))

;; Unlike an X500Principal, it gives its name in the form for people.
(defclass ^:final DistinguishedName [^X500Principal principal]
  Principal
  (^String getName [_] (.toString principal))
  (equals [_ other]
    (and (instance? DistinguishedName other) (.equals principal (.-principal ^DistinguishedName other))))
  (hashCode [_] (.hashCode principal))
  (toString [_] (.toString principal)))

(defclass ^:final DecodedCertificate [^bytes encoded parts] :extends X509Certificate
  (^bytes getEncoded [_] (aclone encoded))
  (^int getVersion [_] (:version parts))
  (^BigInteger getSerialNumber [_] (:serial parts))
  (^X500Principal getIssuerX500Principal [_] (:issuer parts))
  (^X500Principal getSubjectX500Principal [_] (:subject parts))
  (^Principal getIssuerDN [_] (DistinguishedName. (:issuer parts)))
  (^Principal getSubjectDN [_] (DistinguishedName. (:subject parts)))
  (^PublicKey getPublicKey [_] @(:key parts))
  (^booleans getIssuerUniqueID [_] (some-> (:issuer-id parts) (der/flags 0)))
  (^booleans getSubjectUniqueID [_] (some-> (:subject-id parts) (der/flags 0)))

  (^Date getNotBefore [_] (Date. (long (:from parts))))
  (^Date getNotAfter [_] (Date. (long (:until parts))))
  (^void checkValidity [this] (.checkValidity this (Date.)))
  (^void checkValidity [this ^Date date]
    (when (< (.getTime date) (:from parts))
      (throw (CertificateNotYetValidException. (str "NotBefore: " (.getNotBefore this)))))
    (when (> (.getTime date) (:until parts))
      (throw (CertificateExpiredException. (str "NotAfter: " (.getNotAfter this))))))

  (^bytes getTBSCertificate [_] (der/encoding (:signed parts)))
  (^bytes getSignature [_] (aclone ^bytes (:signature parts)))
  (^String getSigAlgOID [_] (:algorithm parts))
  (^String getSigAlgName [_] (signature-names (:algorithm parts) (:algorithm parts)))
  (^bytes getSigAlgParams [_] (some-> (:parameters parts) der/encoding))
  (^void verify [this ^PublicKey key] (.verify this key ""))
  (^void verify [this ^PublicKey key ^Provider provider] (.verify this key (str (some-> provider .getName))))
  (^void verify [this ^PublicKey key ^String provider]
    (let [algorithm (.getSigAlgName this)
          verifier (if (empty? provider) (Signature/getInstance algorithm) (Signature/getInstance algorithm provider))]
      (when (= algorithm "RSASSA-PSS")
        (.setParameter verifier (der/rethrow-as CertificateException "" (decode-pss (:parameters parts)))))
      (.initVerify verifier key)
      (.update verifier (.getTBSCertificate this))
      (when-not (.verify verifier (.getSignature this)) (throw (SignatureException. "Signature does not match.")))))

  (^booleans getKeyUsage [_] (extension parts :key-usage #(der/flags % 9)))
  (^List getExtendedKeyUsage [_] (extension parts :extended-key-usage #(fixed-list (map der/oid (der/items %)))))
  (^int getBasicConstraints [_] (or (extension parts :basic-constraints longest-path) -1))
  (^Collection getSubjectAlternativeNames [_] (extension parts :subject-names general-names))
  (^Collection getIssuerAlternativeNames [_] (extension parts :issuer-names general-names))
  (^Set getCriticalExtensionOIDs [_] (extension-oids parts true))
  (^Set getNonCriticalExtensionOIDs [_] (extension-oids parts false))
  (^bytes getExtensionValue [_ ^String oid] (some-> parts :extensions (get oid) :value der/encode-octets))
  (^boolean hasUnsupportedCriticalExtension [_]
    (not-every? (set (vals standard-extensions)) (extension-oids parts true)))

  (hashCode [_] (Arrays/hashCode encoded))
  (toString [this]
    (str "[\n  Version: V" (:version parts) "\n  Subject: " (:subject parts)
         "\n  Signature Algorithm: " (.getSigAlgName this) ", OID = " (:algorithm parts)
         "\n  Validity: [From: " (.getNotBefore this) ", To: " (.getNotAfter this) "]\n  Issuer: " (:issuer parts)
         "\n  SerialNumber: " (.toString (.getSerialNumber this) 16) "\n]")))

(defn decode ^X509Certificate [source]
  (der/rethrow-as CertificateParsingException "Could not parse certificate: "
    (let [encoded (der/encoding (der/parse source))]
      (DecodedCertificate. encoded (decode-parts encoded)))))
