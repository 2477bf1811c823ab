(ns network.names-test
  "Looking up names, against a DNS server of the test's own."
  (:require [clojure.string :as string]
            [clojure.test :refer [deftest is use-fixtures]])
  (:import (java.net DatagramPacket DatagramSocket InetAddress InetSocketAddress SocketException UnknownHostException)))

(def questions (atom []))

(defn- encode-name [text] (concat (mapcat #(cons (count %) (map int %)) (string/split text #"\.")) [0]))

(def ^:private records
  "By name and type: 1 for A, and 12 for PTR."
  {["two.test" 1] [[127 0 0 21] [127 0 0 22]]
   ["21.0.0.127.in-addr.arpa" 12] [(encode-name "two.test")]
   ["23.0.0.127.in-addr.arpa" 12] [(encode-name "two.test")]})

(defn- response [query]
  (let [[labels end] (loop [at 12, labels []]
                       (let [size (query at)]
                         (if (zero? size)
                           [labels (inc at)]
                           (recur (+ at size 1)
                                  (conj labels (apply str (map char (subvec query (inc at) (+ at size 1)))))))))
        host (string/lower-case (string/join "." labels))
        kind (query (inc end))
        answers (records [host kind])
        code (cond (string/starts-with? host "broken.") 2 (some #(= host (first %)) (keys records)) 0 :else 3)]
    (swap! questions conj host)
    (concat (subvec query 0 2) [0x81 (+ 0x80 code) 0 1 0 (count answers) 0 0 0 0] (subvec query 12 (+ end 4))
            (mapcat #(concat [0xC0 12 0 kind 0 1 0 0 0 60 0 (count %)] %) answers))))

(defn- serve [^DatagramSocket socket]
  (try (while true
         (let [packet (DatagramPacket. (byte-array 1500) 1500)]
           (.receive socket packet)
           (.setData packet (byte-array (map unchecked-byte (response (vec (.getData packet))))))
           (.send socket packet)))
       (catch SocketException _)))

(use-fixtures :once
  (fn [run]
    (with-open [socket (DatagramSocket. (InetSocketAddress. "127.0.0.1" 0))]
      (System/setProperty "kiln.dns.servers" (str "127.0.0.1:" (.getLocalPort socket)))
      (.start (Thread. #(serve socket)))
      (run))))

(deftest addresses-are-found-and-remembered
  (is (= ["two.test/127.0.0.21" "two.test/127.0.0.22"] (map str (InetAddress/getAllByName "two.test"))))
  (reset! questions [])
  (is (= "two.test/127.0.0.21:80" (str (InetSocketAddress. "two.test" 80))))
  (is (= "localhost/127.0.0.1" (str (InetAddress/getByName "localhost"))))
  (is (= [] @questions)))

(deftest failures-are-named
  (is (thrown-with-msg? UnknownHostException #"^none.test: Name or service not known$"
                        (InetAddress/getByName "none.test")))
  (is (thrown-with-msg? UnknownHostException #"Temporary failure" (InetAddress/getByName "broken.test")))
  (is (.isUnresolved (InetSocketAddress. "none.test" 80))))

(deftest a-name-must-lead-back-to-its-address
  (is (= ["two.test" "127.0.0.23" "127.0.0.24"]
         (map #(.getHostName (InetAddress/ofLiteral %)) ["127.0.0.21" "127.0.0.23" "127.0.0.24"]))))

(deftest a-hosts-file-replaces-dns
  (let [file (doto (java.io.File/createTempFile "hosts" nil) (spit "127.0.0.9 filed.test # a comment\n"))]
    (System/setProperty "jdk.net.hosts.file" (str file))
    (reset! questions [])
    (try (is (= "filed.test/127.0.0.9" (str (InetAddress/getByName "filed.test"))))
         (is (thrown? UnknownHostException (InetAddress/getByName "unfiled.test")))
         (is (= [] @questions))
         (finally (System/clearProperty "jdk.net.hosts.file") (.delete file)))))
