(ns java.security.key-store
  (:require [java.security.der :as der]
            [java.security.key-store-formats :as formats]
            [java.security.provider :as provider]
            [java.util.collections]
            [kiln.class :refer [defclass]])
  (:import (java.io ByteArrayInputStream File FileInputStream InputStream OutputStream)
           (java.security Key KeyStore$Entry KeyStore$ProtectionParameter KeyStoreException NoSuchAlgorithmException
                          PrivateKey Provider Security UnrecoverableKeyException)
           (java.security.cert Certificate)
           (java.util Arrays Collection Collections Date Enumeration LinkedHashMap Locale Objects)
           (javax.crypto SecretKey)))

(defn- text-of [^chars password] (when password (String. password)))
(defn- folded [^String alias] (.toLowerCase alias Locale/ENGLISH))
(defn- refuse [^String message] (throw (KeyStoreException. message)))

(defclass java.security.KeyStore$PasswordProtection [^chars password ^:volatile-mutable ^boolean destroyed]
  KeyStore$ProtectionParameter
  javax.security.auth.Destroyable
  (new [_ ^chars source] (set! password (when source (aclone source))))
  (^chars getPassword [_] (if destroyed (throw (IllegalStateException. "password has been cleared")) password))
  (^void destroy [_]
    (set! destroyed true)
    (when password (Arrays/fill password \space)))
  (^boolean isDestroyed [_] destroyed))

(defclass ^:final java.security.KeyStore$PrivateKeyEntry [^PrivateKey key chain]
  KeyStore$Entry
  (new [_ ^PrivateKey key ^Certificate/1 certificates]
    (when-not (and key certificates) (throw (NullPointerException. "invalid null input")))
    (set! chain (into [] certificates))
    (when (empty? chain) (throw (IllegalArgumentException. "invalid zero-length input chain")))
    (when-not (= (.getAlgorithm key) (.getAlgorithm (.getPublicKey ^Certificate (first chain))))
      (throw (IllegalArgumentException. "private key algorithm does not match that of the first certificate"))))
  (^PrivateKey getPrivateKey [_] key)
  (^Certificate getCertificate [_] (first chain))
  (^Certificate/1 getCertificateChain [_] (into-array java.security.cert.X509Certificate chain)))

(defclass ^:final java.security.KeyStore$SecretKeyEntry [^SecretKey key]
  KeyStore$Entry
  (new [_ ^SecretKey key] (Objects/requireNonNull key "invalid null input"))
  (^SecretKey getSecretKey [_] key))

(defclass ^:final java.security.KeyStore$TrustedCertificateEntry [^Certificate certificate]
  KeyStore$Entry
  (new [_ ^Certificate certificate] (Objects/requireNonNull certificate "invalid null input"))
  (^Certificate getTrustedCertificate [_] certificate))

(defn- entry-class [entry]
  (cond (:certificate entry) KeyStore$TrustedCertificateEntry
        (:secret? entry) KeyStore$SecretKeyEntry
        entry KeyStore$PrivateKeyEntry))

(defn- first-certificate [entry] (or (:certificate entry) (first (:chain entry))))

(defn- password-in ^chars [protection]
  (when (instance? KeyStore$PasswordProtection protection) (.getPassword ^KeyStore$PasswordProtection protection)))

;; The entries are as java.security.key-store-formats has them. The object's monitor guards them.
(defclass java.security.KeyStore [^String type ^boolean jks ^:volatile-mutable ^LinkedHashMap entries]
  (^:private new [_ ^String type ^boolean jks])
  (^:static ^String getDefaultType [] (Security/getProperty "keystore.type"))
  (^:static ^KeyStore getInstance [^String type]
    (try (KeyStore. type (= "JKS" (provider/require-algorithm provider/key-stores "KeyStore" type)))
         (catch NoSuchAlgorithmException cause (throw (KeyStoreException. (str type " not found") cause)))))
  (^:static ^KeyStore getInstance [^String type ^String provider]
    (KeyStore/getInstance type)
    (KeyStore/getInstance (provider/check-provider provider/key-stores type provider)))
  (^:static ^KeyStore getInstance [^String type ^Provider provider] (KeyStore/getInstance type (.getName provider)))
  (^:static ^KeyStore getInstance [^File file ^chars password]
    (when-not (.isFile file)
      (throw (IllegalArgumentException. (str "File does not exist or it does not refer to a normal file: " file))))
    (let [source (with-open [in (FileInputStream. file)] (.readAllBytes in))]
      (when-not (or (formats/jks? source) (= der/sequence-tag (first source))) (refuse "Unrecognized keystore format."))
      (doto (KeyStore/getInstance (if (formats/jks? source) "JKS" "PKCS12"))
        (.load (ByteArrayInputStream. source) password))))
  (^String getType [_] type)
  (^Provider getProvider [_] (provider/provider-of provider/key-stores type))

  (^void load [_ ^InputStream in ^chars password]
    (let [loaded (LinkedHashMap.)]
      (doseq [entry (when in (formats/read-entries (.readAllBytes in) (text-of password)))]
        (.put loaded (folded (:alias entry)) entry))
      (set! entries loaded)))
  (^void load [this ^java.security.KeyStore$LoadStoreParameter parameter]
    (.load this nil (password-in (some-> parameter .getProtectionParameter))))
  (^void store [this ^OutputStream out ^chars password]
    (when (and jks (nil? password)) (throw (IllegalArgumentException. "password can't be null")))
    (.write out ^bytes ((if jks formats/write-jks formats/write-pkcs12) (.allEntries this) (text-of password)))
    (.flush out))

  (^int size [this] (count (.allEntries this)))
  (^Enumeration aliases [this] (Collections/enumeration ^Collection (mapv (comp folded :alias) (.allEntries this))))
  (^boolean containsAlias [this ^String alias] (some? (.entryOf this alias)))
  (^boolean isKeyEntry [this ^String alias] (some? (:sealed (.entryOf this alias))))
  (^boolean isCertificateEntry [this ^String alias] (some? (:certificate (.entryOf this alias))))
  (^boolean entryInstanceOf [this ^String alias ^Class kind] (identical? kind (entry-class (.entryOf this alias))))
  (^Date getCreationDate [this ^String alias] (when-let [entry (.entryOf this alias)] (Date. (long (:date entry)))))
  (^Certificate getCertificate [this ^String alias] (first-certificate (.entryOf this alias)))
  (^Certificate/1 getCertificateChain [this ^String alias]
    (some->> (:chain (.entryOf this alias)) (into-array Certificate)))
  (^String getCertificateAlias [this ^Certificate certificate]
    (some #(when (and certificate (= certificate (first-certificate %))) (folded (:alias %))) (.allEntries this)))
  (^Key getKey [this ^String alias ^chars password]
    (let [entry (.entryOf this alias)]
      (when (:sealed entry) (formats/unseal entry (text-of password)))))
  (^KeyStore$Entry getEntry [this ^String alias ^KeyStore$ProtectionParameter protection]
    (when-let [entry (.entryOf this alias)]
      (cond (:certificate entry) (KeyStore$TrustedCertificateEntry. (:certificate entry))
            (nil? protection) (throw (UnrecoverableKeyException. "requested entry requires a password"))
            (:secret? entry) (KeyStore$SecretKeyEntry. (.getKey this alias (password-in protection)))
            :else (KeyStore$PrivateKeyEntry. (.getKey this alias (password-in protection))
                                             (.getCertificateChain this alias)))))

  (^void deleteEntry [this ^String alias] (locking this (.remove (.loaded this) (folded alias))))
  (^void setCertificateEntry [this ^String alias ^Certificate certificate]
    (when (.isKeyEntry this alias) (refuse "Cannot overwrite own certificate"))
    (.putEntry this alias {:certificate (Objects/requireNonNull certificate)}))
  (^void setKeyEntry [this ^String alias ^Key key ^chars password ^Certificate/1 chain]
    (.loaded this)
    (let [secret? (not (instance? PrivateKey key))]
      (when (and (not secret?) (empty? chain))
        (throw (IllegalArgumentException. "Private key must be accompanied by certificate chain")))
      (when (and secret? jks) (refuse "Cannot store non-PrivateKeys"))
      (when (and secret? (not (instance? SecretKey key))) (refuse "Unsupported Key type"))
      (.putEntry this alias {:sealed (der/rethrow-as KeyStoreException "Key protection algorithm not found: "
                                       (formats/seal key secret? jks (text-of password)))
                             :secret? secret?
                             :chain (when-not secret? (into [] chain))})))
  (^void setKeyEntry [this ^String alias ^bytes sealed ^Certificate/1 chain]
    (der/rethrow-as KeyStoreException "Private key is not stored as PKCS#8 EncryptedPrivateKeyInfo: "
      (der/octets (second (der/items (der/parse sealed)))))
    (.putEntry this alias {:sealed (aclone sealed), :chain (not-empty (into [] chain))}))
  (^void setEntry [this ^String alias ^KeyStore$Entry entry ^KeyStore$ProtectionParameter protection]
    (let [password #(or (password-in protection) (refuse "non-null password required to create a key entry"))]
      (condp instance? (Objects/requireNonNull entry "invalid null input")
        KeyStore$TrustedCertificateEntry
        (.putEntry this alias {:certificate (.getTrustedCertificate ^KeyStore$TrustedCertificateEntry entry)})
        KeyStore$SecretKeyEntry (.setKeyEntry this alias (.getSecretKey ^KeyStore$SecretKeyEntry entry) (password) nil)
        KeyStore$PrivateKeyEntry (let [^KeyStore$PrivateKeyEntry entry entry]
                                   (.setKeyEntry this alias (.getPrivateKey entry) (password)
                                                 (.getCertificateChain entry)))
        (refuse (str "unsupported entry type: " (.getName (class entry)))))))

  (^:private ^LinkedHashMap loaded [_] (or entries (refuse "Uninitialized keystore")))
  (^:private allEntries [this] (locking this (vec (.values (.loaded this)))))
  (^:private entryOf [this ^String alias] (locking this (.get (.loaded this) (folded alias))))
  (^:private ^void putEntry [this ^String alias entry]
    (locking this
      (.put (.loaded this) (folded alias) (assoc entry :alias (folded alias), :date (System/currentTimeMillis))))))
