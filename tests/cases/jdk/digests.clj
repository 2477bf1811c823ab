(ns jdk.digests
  (:require [clojure.java.io :as io])
  (:import (java.io ByteArrayInputStream ByteArrayOutputStream)
           (java.nio ByteBuffer)
           (java.security DigestInputStream DigestOutputStream MessageDigest SecureRandom Security)
           (java.util UUID)))

(defn hex [data] (apply str (map #(format "%02x" %) data)))

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(prn '~form (try (let [value# ~form] (if (bytes? value#) (hex value#) value#))
                             (catch Exception e# [(class e#) (ex-message e#)]))))))

(defn utf-8 ^bytes [^String text] (.getBytes text "UTF-8"))
(defn sha-256 ^MessageDigest [] (MessageDigest/getInstance "SHA-256"))

(defn algorithms []
  (doseq [algorithm ["MD5" "SHA" "sha1" "SHA-224" "SHA-256" "SHA-384" "SHA-512" "SHA-512/224" "SHA-512/256"
                     "SHA3-224" "SHA3-256" "SHA3-384" "SHA3-512"]
          :let [digest (MessageDigest/getInstance algorithm), data (byte-array (range 1000))]]
    (println (.getAlgorithm digest) (.getDigestLength digest) (hex (.digest digest)))
    (.update digest (byte 7))
    (.update digest data 3 500)
    (let [^MessageDigest twin (.clone digest)]
      (.update digest (ByteBuffer/wrap data 10 200))
      (println (hex (.digest digest data)) (hex (.digest twin))))))

(defn edges []
  (show (MessageDigest/getInstance "SHA-257") (MessageDigest/getInstance nil)
        (MessageDigest/getInstance "MD5" "Nobody") (MessageDigest/getInstance "MD5" "SunEC")
        (MessageDigest/getInstance "MD5" "") (.getName (.getProvider (MessageDigest/getInstance "MD5" "SUN")))
        (str (sha-256)) (str (doto (sha-256) (.update (byte 1))))
        (.digest (doto (sha-256) (.update (byte 1)) .reset))
        (.update (sha-256) (byte-array 4) 2 3) (.update (sha-256) (byte-array 4) -1 3) (.update (sha-256) nil 0 0)
        (.digest (sha-256) (byte-array 40) 4 31) (.digest (sha-256) (byte-array 40) 9 32)
        (let [out (byte-array 40)] [(.digest (sha-256) out 4 33) (hex out)])
        (for [[a b] [["ab" "ab"] ["ab" "ac"] ["a" "aa"] ["aa" "a"] ["" ""] ["" "a"] ["a" ""]]]
          (MessageDigest/isEqual (utf-8 a) (utf-8 b)))
        (MessageDigest/isEqual nil nil) (MessageDigest/isEqual (utf-8 "") nil)
        (UUID/nameUUIDFromBytes (utf-8 "kiln")) (UUID/nameUUIDFromBytes (utf-8 ""))
        (contains? (set (Security/getAlgorithms "MessageDigest")) "SHA-256") (Security/getProvider "Nobody")
        (.getAlgorithm (.getService (Security/getProvider "SUN") "MessageDigest" "sha256"))))

(defn streams []
  (let [in (DigestInputStream. (ByteArrayInputStream. (utf-8 "one two three")) (sha-256))
        sink (ByteArrayOutputStream.)
        out (DigestOutputStream. sink (MessageDigest/getInstance "MD5"))]
    (show (.read in) (.skip in 2) (.on in false) (.read in (byte-array 2)) (.on in true) (io/copy in out) (.read in)
          (.write out 33) (.write out (utf-8 "?")) (.close out) (str sink) (str in)
          (.digest (.getMessageDigest in)) (.digest (.getMessageDigest out)))))

(defn randoms []
  (let [seeded (doto (SecureRandom/getInstance "SHA1PRNG") (.setSeed (utf-8 "seed")))
        draw (fn [^SecureRandom random size] (let [drawn (byte-array size)] (.nextBytes random drawn) drawn))]
    (show (draw seeded 7) (draw seeded 50) (.nextInt seeded) (.nextLong seeded) (.nextInt seeded 1000)
          (.nextDouble seeded) (.setSeed seeded 42) (draw seeded 21) (.getAlgorithm seeded)
          (.getAlgorithm (SecureRandom.)) (.getAlgorithm (SecureRandom/getInstanceStrong))
          (count (.generateSeed (SecureRandom.) 9)) (SecureRandom/getSeed -1) (SecureRandom/getInstance "Dice")
          (apply = (repeatedly 2 #(hex (draw (SecureRandom. (utf-8 "seed")) 16))))
          (apply = (repeatedly 2 #(hex (draw (SecureRandom/getInstance "SHA1PRNG") 16)))))))

(defn blocks
  "Whole blocks take another path than the bytes around them, so this varies where they begin and end."
  []
  (let [data (byte-array (map #(* % % 31) (range 1200)))]
    (doseq [algorithm ["MD5" "SHA-1" "SHA-256" "SHA-512"]
            :let [digest (MessageDigest/getInstance algorithm)
                  all (MessageDigest/getInstance algorithm)]]
      (doseq [head [0 1 63 64 127], length [0 1 55 56 63 64 65 111 112 127 128 129 192 256 1000]]
        (.update all (.digest (doto digest (.update data 0 (int head)) (.update data (int head) (int length))))))
      (println algorithm (hex (.digest all))))))

(defn -main []
  (algorithms)
  (edges)
  (streams)
  (randoms)
  (blocks))
