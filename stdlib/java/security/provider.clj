(ns java.security.provider
  "The providers, which bear the JDK's names, and the algorithms that each has."
  (:require [java.util.collections]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.security NoSuchAlgorithmException NoSuchProviderException)
           (java.util Collections Enumeration LinkedHashSet Objects Set)))

;; A row has a provider and its algorithms. Those that go by several names have the standard one first.
(def digests
  [["SUN" ["SHA-256" "SHA256"] ["MD5"] ["SHA-1" "SHA1" "SHA"] ["SHA-512" "SHA512"] ["SHA-384" "SHA384"]
    ["SHA-224" "SHA224"] ["SHA-512/224" "SHA512/224"] ["SHA-512/256" "SHA512/256"]
    ["SHA3-224"] ["SHA3-256"] ["SHA3-384"] ["SHA3-512"]]])

(def macs
  [["SunJCE" ["HmacSHA256"] ["HmacSHA1"] ["HmacSHA512"] ["HmacSHA384"] ["HmacSHA224"] ["HmacMD5"]
    ["HmacSHA3-224"] ["HmacSHA3-256"] ["HmacSHA3-384"] ["HmacSHA3-512"]]])

(def key-generators
  [["SunJCE" ["AES"] ["ChaCha20"] ["DESede" "TripleDES"] ["HmacSHA256"] ["HmacSHA1"] ["HmacSHA512"] ["HmacSHA384"]
    ["HmacSHA224"] ["HmacMD5"] ["HmacSHA3-224"] ["HmacSHA3-256"] ["HmacSHA3-384"] ["HmacSHA3-512"]]])

(def ciphers
  [["SunJCE" ["AES"] ["AES_128"] ["AES_192"] ["AES_256"] ["ChaCha20-Poly1305"] ["ChaCha20"] ["DESede" "TripleDES"]
    ["RSA"]]])

(def secret-key-factories
  [["SunJCE" ["PBKDF2WithHmacSHA256"] ["PBKDF2WithHmacSHA1"] ["PBKDF2WithHmacSHA512"] ["PBKDF2WithHmacSHA384"]
    ["PBKDF2WithHmacSHA224"]]])

(def signatures
  [["SunRsaSign" ["SHA256withRSA"] ["SHA384withRSA"] ["SHA512withRSA"] ["SHA224withRSA"] ["SHA1withRSA"]
    ["MD5withRSA"] ["RSASSA-PSS" "PSS"]]
   ["SunEC" ["SHA256withECDSA"] ["SHA384withECDSA"] ["SHA512withECDSA"] ["SHA224withECDSA"] ["SHA1withECDSA"]
    ["NONEwithECDSA"] ["SHA3-256withECDSA"] ["SHA3-384withECDSA"] ["SHA3-512withECDSA"]
    ["SHA256withECDSAinP1363Format"] ["SHA384withECDSAinP1363Format"] ["SHA512withECDSAinP1363Format"]]
   ["SunJCE" ["NONEwithRSA"]]])

(def key-pairs [["SunRsaSign" ["RSA"]] ["SunEC" ["EC" "EllipticCurve"] ["X25519"] ["XDH"]]])
(def key-agreements [["SunEC" ["ECDH"] ["X25519"] ["XDH"]]])
(def parameters [["SunEC" ["EC" "EllipticCurve"]] ["SunJCE" ["AES"] ["GCM"] ["DESede"] ["ChaCha20-Poly1305"]]])
(def randoms [["SUN" ["NativePRNG"] ["NativePRNGBlocking"] ["NativePRNGNonBlocking"] ["DRBG"] ["SHA1PRNG"]]])
(def certificate-factories [["SUN" ["X.509" "X509"]]])
(def key-stores [["SUN" ["PKCS12"] ["JKS"]]])
(def tls-contexts [["SunJSSE" ["TLS" "SSL"] ["TLSv1.3"] ["TLSv1.2"] ["Default"]]])
(def manager-factories [["SunJSSE" ["PKIX" "SunPKIX" "X509" "X.509" "NewSunX509"] ["SunX509"]]])

(def services
  [["MessageDigest" digests] ["Mac" macs] ["KeyGenerator" key-generators] ["Cipher" ciphers]
   ["SecretKeyFactory" secret-key-factories] ["Signature" signatures] ["KeyPairGenerator" key-pairs]
   ["KeyFactory" key-pairs] ["KeyAgreement" key-agreements] ["AlgorithmParameters" parameters]
   ["SecureRandom" randoms] ["CertificateFactory" certificate-factories] ["KeyStore" key-stores]
   ["SSLContext" tls-contexts] ["TrustManagerFactory" manager-factories] ["KeyManagerFactory" manager-factories]])

(def provider-names ["SUN" "SunRsaSign" "SunEC" "SunJSSE" "SunJCE"])

(defn- standard-name-in ^String [row ^String algorithm]
  (loop [i 1, j 0]
    (when (< i (count row))
      (let [names (nth row i)]
        (cond (== j (count names)) (recur (inc i) 0)
              (.equalsIgnoreCase algorithm (nth names j)) (nth names 0)
              :else (recur i (inc j)))))))

(defn- row-of [table algorithm] (first (filter #(standard-name-in % algorithm) table)))

(defn standard-name
  "The standard name of an algorithm of the table, or nil."
  ^String [table algorithm]
  (loop [i 0]
    (when (< i (count table))
      (or (standard-name-in (nth table i) algorithm) (recur (inc i))))))

(defclasses
  (defclass ^:abstract java.security.Provider [^String name ^String version ^String info]
    (new [_ ^String name ^String version ^String info])
    (^String getName [_] name)
    (^String getVersionStr [_] version)
    (^String getInfo [_] info)
    (^boolean isConfigured [_] true)
    (^Set getServices [this]
      (let [found (LinkedHashSet.)]
        (doseq [[type table] services, [owner & algorithms] table, [algorithm] algorithms]
          (when (= owner name) (.add found (Provider$Service. this type algorithm))))
        (Collections/unmodifiableSet found)))
    (^Provider$Service getService [this ^String wanted ^String algorithm]
      (first (for [[type table] services
                   :when (and (.equalsIgnoreCase wanted type) (= name (first (row-of table algorithm))))]
               (Provider$Service. this type (standard-name table algorithm)))))
    (^Set keySet [_]
      (let [found (LinkedHashSet.)]
        (doseq [[type table] services, [owner & algorithms] table, :when (= owner name)
                [algorithm & aliases] algorithms]
          (.add found (str type "." algorithm))
          (doseq [alias aliases] (.add found (str "Alg.Alias." type "." alias))))
        (Collections/unmodifiableSet found)))
    (^Enumeration keys [this] (Collections/enumeration (.keySet this)))
    (toString [_] (str name " version " version)))

  (defclass java.security.Provider$Service [^Provider provider ^String type ^String algorithm]
    (^:private new [_ ^Provider provider ^String type ^String algorithm])
    (^Provider getProvider [_] provider)
    (^String getType [_] type)
    (^String getAlgorithm [_] algorithm)
    (toString [_] (str (.getName provider) ": " type "." algorithm))))

(defclass ^:final BuiltInProvider [] :extends Provider
  (new [_ ^String name] (super/new name "25" "Kiln's provider, on Mbed TLS"))
  (def ALL (zipmap provider-names (map #(BuiltInProvider. %) provider-names))))

(defn named ^Provider [provider-name] (get BuiltInProvider/ALL provider-name))

(defn provider-of ^Provider [table algorithm] (named (first (row-of table algorithm))))

(defn require-algorithm
  "The standard name of an algorithm. `type` is the kind of service, for the message."
  ^String [table type algorithm]
  (or (standard-name table (Objects/requireNonNull algorithm "null algorithm name"))
      (throw (NoSuchAlgorithmException. (str algorithm " " type " not available")))))

(defn check-provider
  "Checks that a provider, which may be given by its name, has an algorithm. Returns the algorithm."
  ^String [table algorithm provider]
  (Objects/requireNonNull algorithm "null algorithm name")
  (when (or (nil? provider) (= "" provider)) (throw (IllegalArgumentException. "missing provider")))
  (let [^Provider found (if (string? provider) (named provider) provider)]
    (when-not found (throw (NoSuchProviderException. (str "no such provider: " provider))))
    (when-not (identical? found (provider-of table algorithm))
      (throw (NoSuchAlgorithmException. (str "no such algorithm: " algorithm " for provider " (.getName found)))))
    algorithm))

(defn digest-within
  "The digest that is named inside such a name as HmacSHA256, from `start` to `end`."
  ^String [^String algorithm start end]
  (standard-name digests (subs algorithm start end)))

(defn digest-of-hmac ^String [^String algorithm]
  (digest-within algorithm (+ (.indexOf algorithm "Hmac") (count "Hmac")) (count algorithm)))
