(ns gzip.zlib-test
  (:require [clojure.java.io :as io]
            [clojure.test :refer [deftest is]]
            [gzip.zlib :as zlib])
  (:import (java.io ByteArrayOutputStream)))

(defn- through [f data & options]
  (let [out (ByteArrayOutputStream.)]
    (apply f (io/input-stream (byte-array data)) out options)
    (vec (.toByteArray out))))

(deftest checksum
  (is (= 0xCBF43926 (zlib/crc32 (.getBytes "123456789")))))

(deftest reads-what-gzip-wrote
  (is (= (map int "hi\n")
         (through zlib/decompress [31 139 8 0 0 0 0 0 0 3 203 200 228 2 0 122 122 111 237 3 0 0 0]))))

(deftest round-trip
  (let [data (vec (.getBytes (pr-str (range 50000))))
        packed (through zlib/compress data 9)]
    (is (< (count packed) (/ (count data) 2)))
    (is (= data (through zlib/decompress packed)))
    (is (thrown-with-msg? Exception #"ends early" (through zlib/decompress (take 100 packed))))))

(deftest errors
  (is (thrown-with-msg? Exception #"incorrect header" (through zlib/decompress (range 20))))
  (is (thrown-with-msg? Exception #"stream error" (through zlib/compress [] 10))))
