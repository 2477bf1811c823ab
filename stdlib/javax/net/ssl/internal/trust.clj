(ns javax.net.ssl.internal.trust
  "Whether a peer's certificates are to be trusted, and whether they are those of the host that was meant."
  (:require [java.security.der :as der]
            [javax.net.ssl.internal.anchors :as anchors]
            [kiln.class :refer [defclass]])
  (:import (java.net Socket)
           (java.security.cert CertPathBuilderException CertPathValidatorException Certificate CertificateException
                               X509Certificate)
           (javax.net.ssl ExtendedSSLSession SNIHostName SSLEngine SSLParameters SSLSocket X509ExtendedTrustManager)
           (kiln.lang CertificateChains)))

(def ^:private ^:const server-usage "1.3.6.1.5.5.7.3.1")
(def ^:private ^:const client-usage "1.3.6.1.5.5.7.3.2")
(def ^:private ^:const any-usage "2.5.29.37.0")
(def ^:private ^:const name-constraints "2.5.29.30")
(def ^:private ^:const dns-name 2)
(def ^:private ^:const ip-address 7)

(defn- refuse [^String message] (throw (CertificateException. message)))

(defn encodings ^objects [certificates] (object-array (map #(.getEncoded ^Certificate %) certificates)))

;;; Names

(defn address? [^String host]
  (or (.contains host ":") (every? #(or (= \. %) (<= 48 (int %) 57)) host)))

(defn- bare-host ^String [^String host]
  (cond (and (.startsWith host "[") (.endsWith host "]")) (subs host 1 (dec (count host)))
        (.endsWith host ".") (subs host 0 (dec (count host)))
        :else host))

(defn name-complaint "Why a certificate is not that of a host, or nil." [^X509Certificate leaf host]
  (let [host (bare-host host), kinds (set (map (comp long first) (.getSubjectAlternativeNames leaf)))
        named? (der/rethrow-as CertificateException ""
                 (CertificateChains/namesHost (.getEncoded leaf) host (if (address? host) ip-address dns-name)))]
    ;; The library would also take an address that is written as the common name.
    (if (address? host)
      (cond (empty? kinds) "No subject alternative names present"
            (not (and named? (kinds ip-address)))
            (str "No subject alternative names matching IP address " host " found"))
      (cond named? nil
            (kinds dns-name) (str "No subject alternative DNS name matching " host " found.")
            :else (str "No name matching " host " found")))))

(defn check-identity
  "Checks the host's name if the parameters of `connection`, an SSLSocket or SSLEngine, ask for that.
  If they say nothing, `by-default?` decides."
  [chain connection by-default?]
  (when-let [[^SSLParameters parameters ^ExtendedSSLSession session client?]
             (condp instance? connection
               SSLSocket
               (let [^SSLSocket c connection] [(.getSSLParameters c) (.getHandshakeSession c) (.getUseClientMode c)])
               SSLEngine
               (let [^SSLEngine c connection] [(.getSSLParameters c) (.getHandshakeSession c) (.getUseClientMode c)])
               nil)]
    (when-not session (refuse "No handshake session"))
    (let [hosts (remove nil?
                        (conj (mapv #(.getAsciiName ^SNIHostName %) (when client? (.getRequestedServerNames session)))
                              (.getPeerHost session)))
          ^String algorithm (or (.getEndpointIdentificationAlgorithm parameters)
                                (when (and by-default? client? (seq hosts)) "HTTPS"))
          complaints (map #(name-complaint (first chain) %) hosts)]
      (cond (empty? algorithm) nil
            (not-any? #(.equalsIgnoreCase algorithm %) ["HTTPS" "LDAP" "LDAPS"])
            (refuse (str "Unknown identification algorithm: " algorithm))
            (empty? hosts) (refuse "Hostname or IP address is undefined.")
            (every? some? complaints) (refuse (last complaints))))))

;;; Chains

(defn- invalid-path [^String problem ^Throwable cause]
  (let [failure (CertPathValidatorException. problem cause)]
    (throw (CertificateException. (str "PKIX path validation failed: " failure) failure))))

(defn- check-path [chain by-subject]
  (let [candidates (distinct (mapcat #(by-subject (.getIssuerX500Principal ^X509Certificate %)) chain))]
    (case (der/rethrow-as CertificateException "Unsupported certificate: "
            (CertificateChains/fault (encodings chain) (encodings candidates)))
      ;; The library does not enforce these, and rejects them itself only if they are critical.
      nil (when (some #(.getExtensionValue ^X509Certificate % name-constraints) (remove (set candidates) chain))
            (invalid-path "name constraints are not supported" nil))
      :untrusted
      (let [failure (CertPathBuilderException. "unable to find valid certification path to requested target")]
        (throw (CertificateException. (str "PKIX path building failed: " failure) failure)))
      :invalid-now (invalid-path "validity check failed"
                                 (some #(try (.checkValidity ^X509Certificate %) (catch CertificateException e e))
                                       (concat chain candidates)))
      :weak (invalid-path "a key or a digest is too weak: RSA needs 2048 bits, and signatures need SHA-256" nil))))

(defn- check-usage [^X509Certificate leaf usage]
  (when-let [allowed (.getKeyUsage leaf)]
    (when-not (aget allowed 0) (refuse "KeyUsage does not allow digital signatures")))
  (when-let [allowed (.getExtendedKeyUsage leaf)]
    (when-not (some #(or (= % usage) (= % any-usage)) allowed)
      (refuse (str "Extended key usage does not permit use for TLS " (if (= usage server-usage) "server" "client")
                   " authentication")))))

;; Anyone can get a certificate from the system's authorities. So when it stands on those, which it does if it has
;; no anchors of its own, it checks the host's name without being asked to.
(defclass ^:final AnchoredTrustManager [own-anchors] :extends X509ExtendedTrustManager
  (^X509Certificate/1 getAcceptedIssuers [_]
    (into-array X509Certificate (mapcat val (or own-anchors (anchors/of-system)))))
  (^void checkClientTrusted [this ^X509Certificate/1 chain ^String kind] (.check this chain kind client-usage nil))
  (^void checkClientTrusted [this ^X509Certificate/1 chain ^String kind ^Socket socket]
    (.check this chain kind client-usage socket))
  (^void checkClientTrusted [this ^X509Certificate/1 chain ^String kind ^SSLEngine engine]
    (.check this chain kind client-usage engine))
  (^void checkServerTrusted [this ^X509Certificate/1 chain ^String kind] (.check this chain kind server-usage nil))
  (^void checkServerTrusted [this ^X509Certificate/1 chain ^String kind ^Socket socket]
    (.check this chain kind server-usage socket))
  (^void checkServerTrusted [this ^X509Certificate/1 chain ^String kind ^SSLEngine engine]
    (.check this chain kind server-usage engine))

  (^:private ^void check [_ chain kind usage connection]
    (when (empty? chain) (throw (IllegalArgumentException. "null or zero-length certificate chain")))
    (when (empty? kind) (throw (IllegalArgumentException. "null or zero-length authentication type")))
    (let [by-subject (or own-anchors (anchors/of-system)), ^X509Certificate leaf (first chain)]
      (when (empty? by-subject) (refuse (if own-anchors "The trust store has no certificates" (anchors/absence))))
      (when-not (some #{leaf} (by-subject (.getSubjectX500Principal leaf))) (check-path (seq chain) by-subject))
      (check-usage leaf usage)
      (check-identity chain connection (nil? own-anchors)))))
