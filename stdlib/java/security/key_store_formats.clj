(ns java.security.key-store-formats
  "Key stores as files: PKCS #12 (RFC 7292) and the JDK's older JKS.

  An entry is a map with an :alias, a :date in milliseconds, and either a trusted :certificate or a :sealed key.
  That is an EncryptedPrivateKeyInfo, and it has a :chain of certificates unless it is :secret?.
  A password is a string, or nil."
  (:require [java.security.byte-arrays :as bytes]
            [java.security.cert.decoding :as decoding]
            [java.security.der :as der]
            [java.security.keys :as keys]
            [java.security.secure-random :refer [fresh-bytes]])
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream DataInputStream DataOutputStream IOException)
           (java.nio ByteBuffer)
           (java.nio.charset StandardCharsets)
           (java.security Key MessageDigest UnrecoverableKeyException)
           (java.security.cert Certificate X509Certificate)
           (javax.crypto.spec SecretKeySpec)
           (kiln.lang Digest PasswordKeys)))

(def ^:private oids
  {:data "1.2.840.113549.1.7.1", :encrypted-data "1.2.840.113549.1.7.6", :triple-des "1.2.840.113549.1.12.1.3",
   :sealed-key-bag "1.2.840.113549.1.12.10.1.2", :certificate-bag "1.2.840.113549.1.12.10.1.3",
   :secret-bag "1.2.840.113549.1.12.10.1.5", :x509 "1.2.840.113549.1.9.22.1", :alias "1.2.840.113549.1.9.20",
   :key-id "1.2.840.113549.1.9.21", :trusted "2.16.840.1.113894.746875.1.1", :any-usage "2.5.29.37.0",
   :pbes2 "1.2.840.113549.1.5.13", :pbkdf2 "1.2.840.113549.1.5.12", :aes-256-cbc "2.16.840.1.101.3.4.1.42",
   :sha-256 "2.16.840.1.101.3.4.2.1", :hmac-sha-256 "1.2.840.113549.2.9", :jks-key "1.3.6.1.4.1.42.2.17.1.1"})

(def ^:private secret-algorithms
  {"2.16.840.1.101.3.4.1" "AES", "1.3.14.3.2.17" "DESede", "1.2.840.113549.2.7" "HmacSHA1",
   "1.2.840.113549.2.8" "HmacSHA224", "1.2.840.113549.2.9" "HmacSHA256", "1.2.840.113549.2.10" "HmacSHA384",
   "1.2.840.113549.2.11" "HmacSHA512"})

(def ^:private ^:const iterations 10000)
(def ^:private ^:const most-iterations 5000000)
(def ^:private ^:const sha-1-size 20)

(defn- is? [oid-name element] (= (oids oid-name) (der/oid element)))
(defn- encode-oid [oid-name] (der/encode-oid (oids oid-name)))
(defn- encode-algorithm [oid-name] (der/encode-sequence (encode-oid oid-name) (der/encode der/null-tag)))
(defn- utf-8 ^bytes [text] (.getBytes (str text) StandardCharsets/UTF_8))
(defn- utf-16 ^bytes [text] (.getBytes (str text) StandardCharsets/UTF_16BE))
(defn- sha-1 ^bytes [& parts] (.digest (MessageDigest/getInstance "SHA-1") (bytes/join parts)))

(defn- wrong-password [^String message]
  (throw (IOException. message (UnrecoverableKeyException. "Password verification failed"))))

;;; Keys under passwords

(defn- new-scheme ^bytes []
  (der/encode-sequence
   (encode-oid :pbes2)
   (der/encode-sequence
    (der/encode-sequence (encode-oid :pbkdf2)
                         (der/encode-sequence (der/encode-octets (fresh-bytes nil 20)) (der/encode-integer iterations)
                                              (der/encode-integer 32) (encode-algorithm :hmac-sha-256)))
    (der/encode-sequence (encode-oid :aes-256-cbc) (der/encode-octets (fresh-bytes nil 16))))))

(defn- checked-iterations ^long [element]
  (let [n (der/small-integer element)]
    (if (<= 1 n most-iterations) n (der/malformed "The iteration count is out of range"))))

(defn- decrypt
  "Nil if the password is wrong."
  [scheme data password]
  (let [[id parameters] (der/items scheme)
        modern? (is? :pbes2 id)
        derivation (if modern? (second (der/items (first (der/items parameters)))) parameters)]
    (checked-iterations (second (der/items derivation)))
    (when-not (or modern? (is? :triple-des id))
      (der/malformed (str "Only AES and triple DES are supported in a key store, not the scheme " (der/oid id))))
    (PasswordKeys/crypt (der/encoding scheme)
                        (if modern? (utf-8 password) (.getBytes (str password) StandardCharsets/ISO_8859_1))
                        data false)))

(defn- jks-mask ^bytes [^bytes data salt password]
  (byte-array (map bit-xor data (mapcat seq (rest (iterate #(sha-1 (utf-16 password) %) salt))))))

(defn- jks-unseal [^bytes data password]
  (let [end (- (alength data) sha-1-size)
        _ (when (< end sha-1-size) (der/malformed "The key is too short"))
        plain (jks-mask (bytes/slice data sha-1-size end) (bytes/slice data 0 sha-1-size) password)]
    (when (MessageDigest/isEqual (sha-1 (utf-16 password) plain) (bytes/slice data end (alength data))) plain)))

(defn- encode-secret [^Key key]
  (let [oid (some (fn [[oid ^String algorithm]] (when (.equalsIgnoreCase algorithm (.getAlgorithm key)) oid))
                  secret-algorithms)]
    (when-not oid (der/malformed (str "unrecognized algorithm name: " (.getAlgorithm key))))
    (der/encode-sequence (der/encode-integer 0) (der/encode-sequence (der/encode-oid oid))
                         (der/encode-octets (.getEncoded key)))))

(defn- decode-secret [plain]
  (let [[_ algorithm value] (der/items (der/parse plain)), oid (der/oid (first (der/items algorithm)))]
    (SecretKeySpec. (der/octets value) ^String (secret-algorithms oid oid))))

(defn seal ^bytes [^Key key secret? jks? password]
  (let [plain (if secret? (encode-secret key) (.getEncoded key))]
    (if jks?
      (let [salt (fresh-bytes nil sha-1-size)]
        (der/encode-sequence (encode-algorithm :jks-key)
                             (der/encode-octets
                              (bytes/join [salt (jks-mask plain salt password) (sha-1 (utf-16 password) plain)]))))
      (let [scheme (new-scheme)]
        (der/encode-sequence scheme (der/encode-octets (PasswordKeys/crypt scheme (utf-8 password) plain true)))))))

(defn unseal ^Key [{:keys [sealed secret?]} password]
  (der/rethrow-as UnrecoverableKeyException "Cannot recover key: "
    (let [[scheme data] (der/items (der/parse sealed))
          plain (or (if (is? :jks-key (first (der/items scheme)))
                      (jks-unseal (der/octets data) password)
                      (decrypt scheme (der/octets data) password))
                    (throw (UnrecoverableKeyException. "Cannot recover key")))]
      (if secret? (decode-secret plain) (keys/decode-private plain)))))

;;; PKCS #12

(defn- authenticator ^bytes [digest password salt rounds ^bytes content]
  (let [key (PasswordKeys/macKey digest (utf-16 (str password \u0000)) salt (int rounds))]
    (.squeeze (doto (Digest. ^String digest key) (.absorb content 0 (alength content))))))

(defn- check-authenticator [element content password]
  (let [[result salt rounds] (der/items element)
        [algorithm expected] (der/items result)
        digest (or (decoding/digest-names (der/oid (first (der/items algorithm))))
                   (der/malformed "The digest of the key store is not supported"))
        actual (authenticator digest password (der/octets salt) (if rounds (checked-iterations rounds) 1) content)]
    (when-not (MessageDigest/isEqual actual (der/octets expected)) (wrong-password "keystore password was incorrect"))))

(defn- bags-in
  "Without a password, what is encrypted is passed over, as on the JVM."
  [section password]
  (let [[kind content] (der/items section)]
    (cond (is? :data kind) (der/items (der/parse (der/octets (der/inner content))))
          (not (is? :encrypted-data kind)) (der/malformed "Only a password can protect a key store")
          password (let [[_ scheme data] (der/items (second (der/items (der/inner content))))]
                     (der/items (der/parse (or (decrypt scheme (der/contents data) password)
                                               (wrong-password "keystore password was incorrect"))))))))

(defn- decode-bag [bag]
  (let [[kind wrapped attributes] (der/items bag)
        value (der/inner wrapped)
        payload #(der/octets (der/inner (second (der/items value))))
        attribute (fn [wanted]
                    (some #(let [[id values] (der/items %)] (when (is? wanted id) (der/inner values)))
                          (some-> attributes der/children)))]
    (assoc (condp is? kind
             :sealed-key-bag {:sealed (der/encoding value)}
             :secret-bag {:sealed (payload), :secret? true}
             :certificate-bag {:certificate (decoding/decode (payload)), :trusted? (some? (attribute :trusted))}
             {})
           :alias (some-> (attribute :alias) der/text)
           :key-id (some-> (attribute :key-id) der/octets vec))))

(defn- chain-from [^X509Certificate leaf certificates]
  (loop [chain [leaf]]
    (let [^X509Certificate child (peek chain), issuer (.getIssuerX500Principal child)
          parent (when (not= issuer (.getSubjectX500Principal child))
                   (first (filter #(and (= issuer (.getSubjectX500Principal ^X509Certificate %)) (not-any? #{%} chain))
                                  certificates)))]
      (if parent (recur (conj chain parent)) chain))))

(defn- read-pkcs12 [source password]
  (let [[_ wrapped seal] (der/items (der/parse source))
        content (der/octets (der/inner (second (der/items wrapped))))
        _ (when (and seal password) (check-authenticator seal content password))
        bags (mapv decode-bag (mapcat #(bags-in % password) (der/items (der/parse content))))
        held (filter :certificate bags)
        leaf-of (fn [bag] (let [link (if (:key-id bag) :key-id :alias)]
                            (:certificate (first (filter #(= (link bag) (link %)) held)))))
        now (System/currentTimeMillis)]
    (vec (map-indexed (fn [i bag] (assoc bag :alias (or (:alias bag) (str (inc i))), :date now))
                      (concat (for [bag bags :when (:sealed bag)]
                                (assoc bag :chain (when-not (:secret? bag)
                                                    (some-> (leaf-of bag) (chain-from (map :certificate held))))))
                              (filter :trusted? held))))))

(defn- typed [oid-name value] (der/encode-sequence (encode-oid oid-name) (der/encode der/explicit-tag value)))

(defn- encode-bag [kind value attributes]
  (der/encode-sequence (encode-oid kind) (der/encode der/explicit-tag value)
                       (when attributes
                         (apply der/encode der/set-tag
                                (for [[id value] attributes]
                                  (der/encode-sequence (encode-oid id) (der/encode der/set-tag value)))))))

(defn- encode-entry [number {:keys [alias certificate sealed secret? chain]}]
  (let [named [[:alias (der/encode der/utf-16-tag (utf-16 alias))]]
        linked (conj named [:key-id (der/encode-octets (utf-8 (str "Key " number)))])
        certificate-bag #(encode-bag :certificate-bag (typed :x509 (der/encode-octets (.getEncoded ^Certificate %1)))
                                     %2)]
    (cond certificate [(certificate-bag certificate (conj named [:trusted (encode-oid :any-usage)]))]
          secret? [(encode-bag :secret-bag (typed :sealed-key-bag (der/encode-octets sealed)) linked)]
          :else (cons (encode-bag :sealed-key-bag sealed linked)
                      (map certificate-bag chain (cons linked (repeat nil)))))))

(defn write-pkcs12
  "The keys are encrypted, and the certificates are not."
  ^bytes [entries password]
  (let [bags (apply der/encode-sequence (mapcat encode-entry (range) entries))
        content (der/encode-sequence (typed :data (der/encode-octets bags)))
        salt (fresh-bytes nil 20)]
    (der/encode-sequence
     (der/encode-integer 3)
     (typed :data (der/encode-octets content))
     (when password
       (der/encode-sequence
        (der/encode-sequence (encode-algorithm :sha-256)
                             (der/encode-octets (authenticator "SHA-256" password salt iterations content)))
        (der/encode-octets salt)
        (der/encode-integer iterations))))))

;;; JKS

(def ^:private ^:const jks-magic -17957139)
(def ^:private ^:const jks-version 2)
(def ^:private ^:const jks-key 1)
(def ^:private ^:const jks-certificate 2)

(defn jks? [^bytes source] (and (>= (alength source) 4) (== jks-magic (.getInt (ByteBuffer/wrap source)))))

(defn- jks-checksum ^bytes [content password] (sha-1 (utf-16 password) (utf-8 "Mighty Aphrodite") content))

(defn- read-jks [^bytes source password]
  (let [end (max 0 (- (alength source) sha-1-size)), content (bytes/slice source 0 end)
        in (DataInputStream. (ByteArrayInputStream. content))
        blob #(.readNBytes in (.readInt in))
        certificate (fn [] (.readUTF in) (decoding/decode (blob)))
        counted (fn [read-one] (vec (repeatedly (.readInt in) read-one)))]
    (when (and password
               (not (MessageDigest/isEqual (jks-checksum content password) (bytes/slice source end (alength source)))))
      (wrong-password "Keystore was tampered with, or password was incorrect"))
    (.readInt in)
    (when-not (== jks-version (.readInt in)) (der/malformed "Unsupported version"))
    (counted #(let [kind (.readInt in), alias (.readUTF in), entry {:alias alias, :date (.readLong in)}]
                (if (== kind jks-key)
                  (let [sealed (blob)] (assoc entry :sealed sealed, :chain (not-empty (counted certificate))))
                  (assoc entry :certificate (certificate)))))))

(defn write-jks ^bytes [entries password]
  (let [sink (ByteArrayOutputStream.), out (DataOutputStream. sink)
        number #(.writeInt out (int %))
        blob (fn [^bytes data] (number (alength data)) (.write out data))
        write-certificate (fn [^Certificate each] (.writeUTF out (.getType each)) (blob (.getEncoded each)))]
    (run! number [jks-magic jks-version (count entries)])
    (doseq [{:keys [^String alias date certificate sealed chain]} entries]
      (number (if sealed jks-key jks-certificate))
      (.writeUTF out alias)
      (.writeLong out (long date))
      (if sealed
        (do (blob sealed) (number (count chain)) (run! write-certificate chain))
        (write-certificate certificate)))
    (.write out (jks-checksum (.toByteArray sink) password))
    (.toByteArray sink)))

(defn read-entries
  "From a file of either kind."
  [source password]
  (der/rethrow-as IOException "Invalid keystore format: "
    (if (jks? source) (read-jks source password) (read-pkcs12 source password))))
