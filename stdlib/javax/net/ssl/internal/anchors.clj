(ns javax.net.ssl.internal.anchors
  "The certificates that are trusted when a program names none."
  (:require [java.net.client.text :refer [pieces]]
            [java.security.cert.certificate-factory :refer [read-encoding]]
            [java.security.cert.decoding :as decoding]
            [kiln.class :refer [defclass]])
  (:import (java.io ByteArrayInputStream File FileInputStream IOException)
           (java.security KeyStore)
           (java.security.cert CertificateException X509Certificate)))

(def ^:private usual-bundles
  ["/etc/ssl/certs/ca-certificates.crt"                ; Debian, Ubuntu, Alpine, Arch
   "/etc/pki/tls/certs/ca-bundle.crt"                  ; Fedora, RHEL, Amazon Linux
   "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem"
   "/etc/ssl/ca-bundle.pem"                            ; SUSE
   "/etc/ssl/cert.pem"])

(def ^:private usual-folders ["/etc/ssl/certs" "/etc/pki/tls/certs"])

(defn by-subject [certificates] (group-by #(.getSubjectX500Principal ^X509Certificate %) certificates))

(defn in-store [^KeyStore store]
  (filterv #(instance? X509Certificate %) (map #(.getCertificate store %) (enumeration-seq (.aliases store)))))

(defn named-store
  "The key store that a system property such as javax.net.ssl.trustStore names, and its password. Nil if it is not set."
  [^String property]
  (when-let [^String path (not-empty (System/getProperty property))]
    (let [password (some-> (System/getProperty (str property "Password")) .toCharArray)]
      (with-open [in (FileInputStream. path)]
        [(doto (KeyStore/getInstance (System/getProperty (str property "Type") "PKCS12")) (.load in password))
         password]))))

(defn- in-file
  "One certificate that cannot be read must not cost the trust in all others."
  [^File file]
  (try (let [in (ByteArrayInputStream. (with-open [in (FileInputStream. file)] (.readAllBytes in)))]
         (into [] (comp (take-while some?) (keep #(try (decoding/decode %) (catch CertificateException _ nil))))
               (repeatedly #(try (read-encoding in) (catch CertificateException _ nil)))))
       (catch IOException _ nil)))

(defn- in-folder [^String path] (mapcat in-file (filter #(.isFile ^File %) (.listFiles (File. path)))))

(defn- find-system-anchors []
  (let [^String bundle (not-empty (System/getenv "SSL_CERT_FILE"))
        ^String folders (not-empty (System/getenv "SSL_CERT_DIR"))]
    (by-subject (distinct (if (or bundle folders)
                            (concat (when bundle (in-file (File. bundle)))
                                    (when folders (mapcat in-folder (remove empty? (pieces folders ":")))))
                            (or (some #(not-empty (in-file (File. ^String %))) usual-bundles)
                                (mapcat in-folder usual-folders)))))))

(defclass ^:final SystemAnchors []
  (def BY_SUBJECT (find-system-anchors)))

(defn of-system
  "By subject. They are read once."
  []
  SystemAnchors/BY_SUBJECT)

(defn absence []
  (str "No trusted certificates were found. Install the system's CA certificates (" (first usual-bundles)
       "), or name some with SSL_CERT_FILE, SSL_CERT_DIR or the property javax.net.ssl.trustStore."))
