(ns javax.net.ssl.internal.connection
  "One end of a TLS connection, without its transport. It joins the library's engine to the managers of keys and of
  trust, and turns failures into the JVM's exceptions. After one, what is outbound has the alert for the peer."
  (:require [java.security.cert.decoding :as decoding]
            [java.security.secure-random :refer [fresh-bytes]]
            [javax.net.ssl.extended-ssl-session :refer [new-session]]
            [javax.net.ssl.internal.configurable :as configurable]
            [javax.net.ssl.internal.trust :as trust]
            [javax.net.ssl.sni-host-name :refer [host-name?]]
            [kiln.class :refer [defclass]])
  (:import (java.net Socket)
           (java.nio.charset StandardCharsets)
           (java.security.cert Certificate CertificateException X509Certificate)
           (java.util Collections)
           (javax.net.ssl SNIHostName SNIMatcher SSLEngine SSLException SSLHandshakeException SSLSession
                          X509ExtendedKeyManager X509ExtendedTrustManager X509KeyManager X509TrustManager)
           (kiln.lang TlsEngine)))

(def ^:private alerts
  {"close_notify" 0, "unexpected_message" 10, "bad_record_mac" 20, "record_overflow" 22, "handshake_failure" 40,
   "bad_certificate" 42, "unsupported_certificate" 43, "certificate_revoked" 44, "certificate_expired" 45,
   "certificate_unknown" 46, "illegal_parameter" 47, "unknown_ca" 48, "access_denied" 49, "decode_error" 50,
   "decrypt_error" 51, "protocol_version" 70, "insufficient_security" 71, "internal_error" 80,
   "missing_extension" 109, "unsupported_extension" 110, "unrecognized_name" 112, "certificate_required" 116,
   "no_application_protocol" 120})

(def ^:private key-kinds ["EC" "RSA"])

(defn- failure
  "From the engine's exception, whose message is the number of an alert or the library's own words."
  [^Exception cause handshaking?]
  (let [code (parse-long (.getMessage cause))
        alert (when code (or (configurable/name-of alerts code) code))
        ^String message (if alert (str "(" alert ") Received fatal alert: " alert) (.getMessage cause))]
    ;; In TLS 1.3 a client hears of its certificate's rejection only after its handshake has ended.
    (if (or handshaking? (and code (or (<= 40 code 49) (== code 116))))
      (SSLHandshakeException. message)
      (SSLException. message))))

(defmacro ^:private with-engine [handshaking? & body]
  `(try (locking ~'engine ~@body)
        (catch IllegalArgumentException cause# (throw (failure cause# ~handshaking?)))))

(defn- reject [^TlsEngine engine alert message ^Throwable cause]
  (with-engine true (.sendAlert engine (alerts alert)))
  (throw (SSLHandshakeException. (str "(" alert ") " message) cause)))

(defn default-server-names
  "A client tells the server which host it means, if that is a full name."
  [^String host]
  (when (and host (.contains host ".") (not (trust/address? host)) (host-name? host))
    (Collections/singletonList (SNIHostName. host))))

(defn- minor-version-of-suite [code] (if (<= 0x1301 code 0x13FF) 3 2))

(defn- new-engine ^TlsEngine [{:keys [client? random] :as settings}]
  (let [enabled (set (configurable/codes-of configurable/protocols (configurable/enabled-protocols settings)))
        suites (filter (comp enabled minor-version-of-suite)
                       (configurable/codes-of configurable/suites (:suites settings)))
        versions (map minor-version-of-suite suites)]
    (when (empty? suites)
      (throw (SSLHandshakeException.
              "No appropriate protocol (protocol is disabled or cipher suites are inappropriate)")))
    (when-not (:creates-sessions? settings true)
      (throw (SSLHandshakeException. "No new session is allowed and no existing session can be resumed")))
    (try (let [engine (TlsEngine. (boolean client?) (long (apply min versions)) (long (apply max versions))
                                  (int-array suites)
                                  (int-array (configurable/codes-of configurable/groups (:groups settings)))
                                  (int-array (configurable/codes-of configurable/schemes (:schemes settings)))
                                  random)]
           (when-let [offered (seq (:application-protocols settings))]
             (.offerProtocols engine (object-array (map #(.getBytes ^String % StandardCharsets/ISO_8859_1) offered))))
           (when-let [^SNIHostName wanted (and client?
                                               (first (filter #(instance? SNIHostName %) (:server-names settings))))]
             (.setServerName engine (.getAsciiName wanted)))
           (when (and (not client?) (:client-auth settings)) (.askForCertificate engine))
           (when-not (or client? (:own-order? settings)) (.preferClientsOrder engine))
           engine)
         (catch IllegalArgumentException cause (throw (failure cause true))))))

;;; The managers. `owner` is the SSLSocket or the SSLEngine.

(defn- choose-aliases [^X509KeyManager manager owner client?]
  (let [kinds (into-array String key-kinds)]
    (cond (instance? Socket owner)
          (if client?
            [(.chooseClientAlias manager kinds nil owner)]
            (mapv #(.chooseServerAlias manager % nil owner) key-kinds))

          (instance? X509ExtendedKeyManager manager)
          (let [^X509ExtendedKeyManager manager manager]
            (if client?
              [(.chooseEngineClientAlias manager kinds nil owner)]
              (mapv #(.chooseEngineServerAlias manager % nil owner) key-kinds))))))

(defn- offer-identities
  "Gives the engine the certificates that it can show. Returns their chains."
  [^TlsEngine engine {:keys [^X509KeyManager key-manager client?]} owner]
  (vec (for [^String alias (when key-manager (distinct (remove nil? (choose-aliases key-manager owner client?))))
             :let [chain (seq (.getCertificateChain key-manager alias)), key (.getPrivateKey key-manager alias)]
             :when (and chain key)]
         (do (with-engine true (.addIdentity engine (trust/encodings chain) (.getEncoded key)))
             chain))))

(defn- consult
  "An extended manager answers for the host's name too, and a plain one does not."
  [manager ^X509Certificate/1 chain ^String kind owner client?]
  (cond (nil? manager) (throw (CertificateException. "No X509TrustManager implementation available"))

        (not (instance? X509ExtendedTrustManager manager))
        (do (if client?
              (.checkServerTrusted ^X509TrustManager manager chain kind)
              (.checkClientTrusted ^X509TrustManager manager chain kind))
            (trust/check-identity chain owner false))

        :else (let [^X509ExtendedTrustManager manager manager]
                (case [(boolean client?) (instance? Socket owner)]
                  [true true] (.checkServerTrusted manager chain kind ^Socket owner)
                  [true false] (.checkServerTrusted manager chain kind ^SSLEngine owner)
                  [false true] (.checkClientTrusted manager chain kind ^Socket owner)
                  [false false] (.checkClientTrusted manager chain kind ^SSLEngine owner)))))

(defn- key-kind [chain] (.getAlgorithm (.getPublicKey ^Certificate (first chain))))

(defn- exchange-kind [^String suite]
  (or (first (filter #(.contains suite ^String %) ["ECDHE_ECDSA" "ECDHE_RSA"])) "UNKNOWN"))

;; One thread at a time may call `advance`, until that is done. After that any may call the others.
(defclass ^:final Connection
  [settings owner facts ^:public ^SSLSession session ^TlsEngine engine ^:unsynchronized-mutable chains
   ^:public ^:volatile-mutable ^boolean established]
  (new [_ settings owner ^String host ^long port]
    (set! engine (new-engine settings))
    (set! facts (atom {:host host, :port port, :id (fresh-bytes nil 32)
                       :server-names (when (:client? settings) (:server-names settings))}))
    (set! session (new-session facts))
    (when-not (:client? settings) (set! chains (offer-identities engine settings owner))))

  ;; True once the handshake is complete, and false if it needs more input.
  (^boolean advance [this]
    (loop []
      (let [event (with-engine true (.advanceHandshake engine))]
        (case event
          :no-input false
          :done (do (.finish this) true)
          (do (.noteAgreement this)
              (case event
                :client-hello (.checkServerName this)
                :certificate-request (set! chains (offer-identities engine settings owner))
                :peer-certificates (.checkPeer this))
              (recur))))))

  (^void receive [_ ^bytes source ^long length] (with-engine false (.giveInbound engine source length)))
  (^bytes outbound [_] (locking engine (.takeOutbound engine)))
  ;; 0 if it needs more input, and -1 once the peer has said that it is done.
  (^long decrypt [_ ^bytes target ^long offset ^long length]
    (with-engine false (.readPlain engine target offset length)))
  (^long encrypt [_ ^bytes source ^long offset ^long length]
    (with-engine false (.writePlain engine source offset length)))
  (^long decrypted [_] (locking engine (.plainAvailable engine)))
  (^void sayGoodbye [_] (locking engine (.sendAlert engine (alerts "close_notify"))))
  (^void dispose [_] (locking engine (.releaseEngine engine)))
  (^String applicationProtocol [_] (:application-protocol @facts))

  (^:private ^void noteAgreement [_]
    (locking engine
      (when-let [suite (configurable/name-of configurable/suites (.suiteCode engine))]
        (swap! facts assoc
               :suite suite
               :protocol (configurable/name-of configurable/protocols (.minorVersion engine))
               :application-protocol (String. (.applicationProtocol engine) StandardCharsets/ISO_8859_1)))))
  (^:private ^void checkServerName [_]
    (when-let [text (not-empty (String. ^bytes (locking engine (.requestedName engine)) StandardCharsets/ISO_8859_1))]
      (when-not (host-name? text) (reject engine "illegal_parameter" "Illegal server name" nil))
      (let [requested (SNIHostName. ^String text)]
        (when (some (fn [^SNIMatcher matcher] (and (zero? (.getType matcher)) (not (.matches matcher requested))))
                    (:matchers settings))
          (reject engine "unrecognized_name" "Unrecognized server name indication" nil))
        (swap! facts assoc :server-names (Collections/singletonList requested)))))
  (^:private ^void checkPeer [this]
    (try (when-let [chain (seq (mapv decoding/decode (locking engine (.peerCertificates engine))))]
           (consult (:trust-manager settings) (into-array X509Certificate chain)
                    (if (:client? settings) (exchange-kind (.getCipherSuite session)) (key-kind chain))
                    owner (:client? settings))
           (swap! facts assoc :peer-chain chain))
         (catch CertificateException cause (reject engine "certificate_unknown" (.getMessage cause) cause))
         (catch RuntimeException cause
           (with-engine true (.sendAlert engine (alerts "internal_error")))
           (throw cause)))
    (.requirePeer this))
  (^:private ^void requirePeer [_]
    (when (and (nil? (:peer-chain @facts)) (or (:client? settings) (= :need (:client-auth settings))))
      (reject engine (if (= "TLSv1.3" (.getProtocol session)) "certificate_required" "handshake_failure")
              (str "Empty " (if (:client? settings) "server" "client") " certificate chain") nil)))
  (^:private ^void finish [this]
    (.noteAgreement this)
    (.requirePeer this)
    (swap! facts assoc :valid? true, :local-chain (get chains (locking engine (.shownIdentity engine))))
    (set! established true)))
