(ns jdk.public-keys
  (:require [jdk.public-keys.samples :as sample])
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream)
           (java.security AlgorithmParameters Key KeyFactory KeyPair KeyPairGenerator KeyStore
                          KeyStore$PasswordProtection
                          KeyStore$PrivateKeyEntry PrivateKey PublicKey Signature)
           (java.security.cert CertificateFactory X509Certificate)
           (java.security.interfaces ECPrivateKey ECPublicKey RSAPrivateCrtKey RSAPublicKey XECPublicKey)
           (java.security.spec AlgorithmParameterSpec ECGenParameterSpec ECParameterSpec ECPoint ECPrivateKeySpec
                               ECPublicKeySpec MGF1ParameterSpec NamedParameterSpec PKCS8EncodedKeySpec PSSParameterSpec
                               RSAPrivateCrtKeySpec RSAPrivateKeySpec RSAPublicKeySpec X509EncodedKeySpec
                               XECPrivateKeySpec XECPublicKeySpec)
           (java.util Base64 Date)
           (javax.crypto Cipher KeyAgreement)
           (javax.crypto.spec OAEPParameterSpec PSource$PSpecified SecretKeySpec)
           (javax.security.auth.x500 X500Principal)))

(defn hex [data] (apply str (map #(format "%02x" %) data)))

(defmacro attempt [form]
  `(try (let [value# ~form] (if (bytes? value#) (hex value#) value#))
        (catch Exception e# (class e#))))
(defmacro show [& forms] `(do ~@(for [form forms] `(prn '~form (attempt ~form)))))

(defn decode ^bytes [^String text] (.decode (Base64/getMimeDecoder) text))
(defn counting ^bytes [size] (byte-array (range size)))
(defn stream ^ByteArrayInputStream [data] (ByteArrayInputStream. (if (string? data) (.getBytes ^String data) data)))
(defn factory ^KeyFactory [algorithm] (KeyFactory/getInstance algorithm))
(defn x509 ^CertificateFactory [] (CertificateFactory/getInstance "X.509"))
(defn certificate ^X509Certificate [text] (.generateCertificate (x509) (stream (decode text))))
(defn rsa-private ^RSAPrivateCrtKey []
  (.generatePrivate (factory "RSA") (PKCS8EncodedKeySpec. (decode sample/rsa-key))))
(defn rsa-public ^RSAPublicKey [] (.getPublicKey (certificate sample/certificate)))
(defn ec-private ^ECPrivateKey [] (.generatePrivate (factory "EC") (PKCS8EncodedKeySpec. (decode sample/ec-key))))
(defn ec-public ^ECPublicKey [] (.getPublicKey (certificate sample/root)))

(defn curve ^ECParameterSpec [curve-name]
  (.getParameterSpec (doto (AlgorithmParameters/getInstance "EC") (.init (ECGenParameterSpec. curve-name)))
                     ECParameterSpec))

(defn pair ^KeyPair [algorithm size]
  (.generateKeyPair (doto (KeyPairGenerator/getInstance algorithm) (.initialize (int size)))))

(defn signer ^Signature [algorithm]
  (cond-> (Signature/getInstance algorithm)
    (= algorithm "RSASSA-PSS")
          (doto (.setParameter (PSSParameterSpec. "SHA-256" "MGF1" MGF1ParameterSpec/SHA256 32 1)))))
(defn sign [algorithm ^PrivateKey key] (.sign (doto (signer algorithm) (.initSign key) (.update (counting 32)))))
(defn verify [algorithm ^PublicKey key size ^bytes signature]
  (.verify (doto (signer algorithm) (.initVerify key) (.update (counting size))) signature))

(defn key-forms []
  (let [rsa (rsa-private), ec (ec-private)]
    (show (.getAlgorithm rsa) (.getFormat rsa) (.getFormat (rsa-public)) (.bitLength (.getModulus rsa))
          (hash (rsa-public))
          (= (rsa-public)
             (.generatePublic (factory "RSA") (RSAPublicKeySpec. (.getModulus rsa) (.getPublicExponent rsa))))
          (= rsa (.generatePrivate (factory "RSA") (.getKeySpec (factory "RSA") rsa RSAPrivateCrtKeySpec)))
          (hash (seq (sign "SHA256withRSA"
                           (.generatePrivate (factory "RSA")
                                             (RSAPrivateKeySpec. (.getModulus rsa) (.getPrivateExponent rsa))))))
          (.getS ec) (.getEncoded (.generatePrivate (factory "EC") (ECPrivateKeySpec. (.getS ec) (curve "secp256r1"))))
          (= (ec-public)
             (.generatePublic (factory "EC") (ECPublicKeySpec. (.getW (ec-public)) (.getParams (ec-public)))))
          (.getAffineX (.getW (ec-public))) (hash (.getW (ec-public))) (str (.getParams ec))
          (.generatePublic (factory "RSA") (X509EncodedKeySpec. (.getEncoded (ec-public))))
          (.generatePublic (factory "EC") (X509EncodedKeySpec. (counting 20)))
          (.generatePrivate (factory "RSA") (PKCS8EncodedKeySpec. (byte-array (take 100 (.getEncoded rsa)))))
          (.generatePrivate (factory "RSA") (X509EncodedKeySpec. (.getEncoded (rsa-public))))
          (factory "Enigma") (pair "EC" 100) (pair "RSA" 100) (curve "circle")
          (.initialize (KeyPairGenerator/getInstance "EC") (ECGenParameterSpec. "circle"))
          (.bitLength (.getModulus ^RSAPublicKey (.getPublic (pair "RSA" 1024)))))
    (doseq [curve-name ["secp256r1" "NIST P-384" "1.3.132.0.35"], :let [c (curve curve-name)]]
      (prn (.getOrder c) (.getA (.getCurve c)) (.getB (.getCurve c)) (.getAffineY (.getGenerator c))
           (hash (.getCurve c))))))

(defn signatures []
  (doseq [algorithm ["SHA256withRSA" "SHA1withRSA" "sha512withrsa" "NONEwithRSA" "RSASSA-PSS"]
          :let [signature (sign algorithm (rsa-private))]]
    (prn algorithm (when (not= algorithm "RSASSA-PSS") (hash (seq signature)))
         (verify algorithm (rsa-public) 32 signature) (verify algorithm (rsa-public) 31 signature)))
  (doseq [[algorithm size] [["SHA256withECDSA" 256] ["SHA384withECDSA" 384] ["SHA512withECDSAinP1363Format" 521]
                            ["NONEwithECDSA" 256]]
          :let [keys (pair "EC" size), signature (sign algorithm (.getPrivate keys))]]
    (prn algorithm (count (.getEncoded (.getPrivate keys))) (count (.getEncoded (.getPublic keys)))
         (verify algorithm (.getPublic keys) 32 signature) (verify algorithm (.getPublic keys) 31 signature)))
  (show (.sign (signer "SHA256withRSA")) (.update (signer "SHA256withRSA") (counting 1)) (signer "SHA256withEnigma")
        (sign "SHA256withRSA" (ec-private)) (verify "SHA256withRSA" (rsa-public) 1 (counting 10))
        (verify "SHA256withRSA" (rsa-public) 1 (counting 256)) (verify "SHA256withECDSA" (ec-public) 1 (counting 10))
        (verify "SHA256withECDSA" (ec-public) 1 (byte-array [48 6 2 1 0 2 1 0]))
        (verify "SHA256withECDSAinP1363Format" (ec-public) 1 (byte-array 64))
        (.sign (doto (Signature/getInstance "RSASSA-PSS") (.initSign (rsa-private)))) (str (signer "SHA256withRSA"))))

(defn rsa-cipher ^Cipher [transformation mode ^Key key ^AlgorithmParameterSpec spec]
  (doto (Cipher/getInstance transformation) (.init (int mode) key spec)))

(defn encryption []
  (let [oaep (fn [mask label] (OAEPParameterSpec. "SHA-256" "MGF1" mask (PSource$PSpecified. (counting label))))]
    (doseq [[transformation from to] [["RSA"] ["RSA/ECB/OAEPPadding"] ["RSA/ECB/OAEPWithSHA-256AndMGF1Padding"]
                                      ["RSA/ECB/OAEPWithSHA-256AndMGF1Padding" nil (oaep MGF1ParameterSpec/SHA1 0)]
                                      ["RSA/ECB/OAEPWithSHA-256AndMGF1Padding" nil (oaep MGF1ParameterSpec/SHA256 0)]
                                      ["RSA/ECB/OAEPPadding" (oaep MGF1ParameterSpec/SHA256 3)
                                       (oaep MGF1ParameterSpec/SHA256 3)]
                                      ["RSA/ECB/OAEPPadding" (oaep MGF1ParameterSpec/SHA256 3)
                                       (oaep MGF1ParameterSpec/SHA256 2)]]
            size [0 10 200]]
      (prn transformation size (attempt (count (->> (counting size)
                                                    (.doFinal (rsa-cipher transformation 1 (rsa-public) from))
                                                    (.doFinal (rsa-cipher transformation 2 (rsa-private) to))))))))
  (show (hash (seq (.doFinal (rsa-cipher "RSA/ECB/NoPadding" 1 (rsa-public) nil) (counting 20))))
        (.doFinal (rsa-cipher "RSA" 2 (rsa-public) nil) (.doFinal (rsa-cipher "RSA" 1 (rsa-private) nil) (counting 5)))
        (.doFinal (rsa-cipher "RSA" 2 (rsa-private) nil) (counting 256))
        (.doFinal (rsa-cipher "RSA" 1 (rsa-public) nil) (counting 246))
        (rsa-cipher "RSA" 1 (ec-public) nil) (rsa-cipher "RSA/ECB/OAEPPadding" 1 (rsa-private) nil)))

(defn agree [algorithm ^Key own ^Key other]
  (hex (.generateSecret (doto (KeyAgreement/getInstance algorithm) (.init own) (.doPhase other true)))))

(defn agreements []
  (let [own (.generatePrivate (factory "XDH") (XECPrivateKeySpec. NamedParameterSpec/X25519 (counting 32)))
        point (fn [u] (.generatePublic (factory "X25519") (XECPublicKeySpec. NamedParameterSpec/X25519 (biginteger u))))
        [^KeyPair a ^KeyPair b] (repeatedly 2 #(pair "X25519" 255))]
    (show (agree "ECDH" (ec-private) (ec-public)) (agree "ECDH" (ec-private) (.getPublic (pair "EC" 384)))
          (agree "ECDH" (ec-private)
                 (.generatePublic (factory "EC")
                                  (ECPublicKeySpec. (ECPoint. BigInteger/ONE BigInteger/TEN) (curve "secp256r1"))))
          (.getEncoded own) (.getEncoded ^Key (point 9)) (.getU ^XECPublicKey (point 9)) (agree "XDH" own (point 9))
          (agree "XDH" own (point 0)) (.getAlgorithm (.getPublic a))
          (= (agree "X25519" (.getPrivate a) (.getPublic b)) (agree "X25519" (.getPrivate b) (.getPublic a)))
          (.generateSecret (KeyAgreement/getInstance "ECDH")))))

(defn certificates []
  (doseq [^X509Certificate c (map certificate [sample/root sample/certificate])]
    (show (.getVersion c) (.getSerialNumber c) (.getType c) (.getSigAlgName c) (.getSigAlgOID c) (.getSigAlgParams c)
          (.getName (.getSubjectX500Principal c)) (.getName (.getSubjectDN c)) (str (.getIssuerX500Principal c))
          (.getNotBefore c) (.getNotAfter c) (.checkValidity c (Date. 0)) (.checkValidity c (Date. 9000000000000))
          (.checkValidity c (Date. 1700000000000)) (.getBasicConstraints c) (vec (.getKeyUsage c))
          (.getExtendedKeyUsage c)
          (some->> (.getSubjectAlternativeNames c) (mapv vec)) (vec (.getCriticalExtensionOIDs c))
          (vec (.getNonCriticalExtensionOIDs c)) (.getExtensionValue c "2.5.29.15") (.hasUnsupportedCriticalExtension c)
          (.verify c (ec-public)) (.verify c (.getPublic (pair "EC" 256))) (.verify c (rsa-public)) (hash c)))
  (let [pem (fn [text] (str "A comment\n-----BEGIN CERTIFICATE-----\n" text "\n-----END CERTIFICATE-----\n"))
        in (stream (str (pem sample/root) (pem sample/certificate)))
        encoded (decode sample/root)]
    (show (= (certificate sample/root) (.generateCertificate (x509) in)) (count (.generateCertificates (x509) in))
          (.generateCertificate (x509) in) (.generateCertificates (x509) (stream ""))
          (.generateCertificates (x509) (stream "text"))
          (CertificateFactory/getInstance "PGP"))
    (prn (every? (fn [size] (isa? (attempt (.generateCertificate (x509) (stream (byte-array (take size encoded)))))
                                  java.security.cert.CertificateException))
                 (range 0 (count encoded) 7)))))

(defn names []
  (doseq [^String text ["CN=Duke, OU=Java  Soft; O=\"Sun, Inc.\", C=US" "cn=a+uid=b,dc=example"
                        "CN=J\\C3\\BCrgen \\+ \\#1\\ "
                        "EMAILADDRESS=a@b.c,SERIALNUMBER=7,1.2.3=x" "OID.2.5.4.3=#130141" "CN=Ünï=x" "" "CN" "X=1"
                        "CN=a,"]]
    (prn (attempt (let [p (X500Principal. text)]
                    [(.getName p) (.getName p "RFC1779") (.getName p "CANONICAL") (str p) (hex (.getEncoded p)) (hash p)
                     (= p (X500Principal. (.getEncoded p)) (X500Principal. (.getName p)))]))))
  (show (= (X500Principal. "CN=A  b") (X500Principal. "cn=a B")) (.getName (X500Principal. "CN=a") "other")))

(defn load-store ^KeyStore [kind data password]
  (doto (KeyStore/getInstance ^String kind) (.load (some-> data stream) (some-> password char-array))))

(defn stores []
  (let [store (load-store "PKCS12" (decode sample/store) "secret")
        old (load-store "pkcs12" (decode sample/triple-des-store) "old")]
    (show (enumeration-seq (.aliases store)) (.isKeyEntry store "SERVER") (count (.getCertificateChain store "server"))
          (= (.getS (ec-private)) (.getS ^ECPrivateKey (.getKey store "server" (char-array "secret"))))
          (.getKey store "server" (char-array "wrong")) (.getKey store "other" nil)
          (load-store "PKCS12" (decode sample/store) "wrong")
          (enumeration-seq (.aliases old)) (.getAlgorithm (.getKey old "1" (char-array "old")))
          (isa? (attempt (load-store "PKCS12" (counting 50) "x")) java.io.IOException)
          (.size (KeyStore/getInstance "JKS")) (KeyStore/getInstance "Box") (KeyStore/getDefaultType))
    (doseq [kind ["PKCS12" "JKS"]]
      (let [made (doto (load-store kind nil nil)
                   (.setCertificateEntry "Root" (certificate sample/root))
                   (.setEntry "own"
                              (KeyStore$PrivateKeyEntry. (rsa-private)
                                                         (into-array X509Certificate
                                                                     (map certificate
                                                                          [sample/certificate sample/root])))
                              (KeyStore$PasswordProtection. (char-array "key"))))
            _ (show (.setKeyEntry made "aes" (SecretKeySpec. (counting 16) "AES") (char-array "key") nil))
            sink (doto (ByteArrayOutputStream.) (as-> out (.store made out (char-array "store"))))
            back (load-store kind (.toByteArray sink) "store")]
        (show (sort (enumeration-seq (.aliases back))) (.isCertificateEntry back "root")
              (count (.getCertificateChain back "own"))
              (= (rsa-private) (.getKey back "own" (char-array "key")))
              (some-> (.getKey back "aes" (char-array "key")) .getEncoded)
              (.getCertificateAlias back (certificate sample/certificate))
              (.entryInstanceOf back "own" KeyStore$PrivateKeyEntry)
              (.setCertificateEntry back "own" (certificate sample/root)) (.deleteEntry back "own") (.size back)
              (load-store kind (.toByteArray sink) "wrong"))))))

(defn -main []
  (key-forms)
  (signatures)
  (encryption)
  (agreements)
  (certificates)
  (names)
  (stores))
