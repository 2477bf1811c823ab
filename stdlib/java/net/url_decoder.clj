(ns java.net.url-decoder
  (:require [java.net.url-encoder :refer [charset-named]]
            [kiln.class :refer [defclass]])
  (:import (java.io ByteArrayOutputStream UnsupportedEncodingException)
           (java.nio.charset Charset)
           (java.util Objects)))

(defn- hex-digit ^long [^String text ^long index]
  (let [letter (.charAt text index)
        value (long (Character/digit letter 16))]
    (when (or (neg? value) (> (long letter) 127))
      (throw (IllegalArgumentException.
              (str "URLDecoder: Illegal hex characters in escape (%) pattern - not a hexadecimal digit: \""
                   letter "\" = " (long letter)))))
    value))

(defn- read-escapes
  "Writes the bytes of the run of escapes at `start`, and gives the index after it."
  ^long [^String text ^long start ^ByteArrayOutputStream out]
  (cond (not (.startsWith text "%" start)) start
        (> (+ start 3) (.length text))
        (throw (IllegalArgumentException. "URLDecoder: Incomplete trailing escape (%) pattern"))
        :else (do (.write out (int (+ (* 16 (hex-digit text (+ start 1))) (hex-digit text (+ start 2)))))
                  (recur text (+ start 3) out))))

(defclass ^:final java.net.URLDecoder []
  (^:private new [_])
  (^:static ^String decode [^String text] (URLDecoder/decode text (Charset/defaultCharset)))
  (^:static ^String decode [^String text ^String charset]
    (when (.isEmpty charset)
      (throw (UnsupportedEncodingException. "URLDecoder: empty string enc parameter")))
    (URLDecoder/decode text (charset-named charset)))
  (^:static ^String decode [^String text ^Charset charset]
    (Objects/requireNonNull charset "Charset")
    (let [out (StringBuilder.)]
      (loop [i 0]
        (when (< i (.length text))
          (let [letter (.charAt text i)]
            (if (= letter \%)
              (let [run (ByteArrayOutputStream.), end (read-escapes text i run)]
                (.append out (String. (.toByteArray run) charset))
                (recur end))
              (do (if (= letter \+) (.append out \space) (.append out letter))
                  (recur (inc i)))))))
      (.toString out))))
