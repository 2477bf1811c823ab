(ns java.net.url-decoder
  (:require [java.net.url-encoder :refer [charset-named]]
            [kiln.class :refer [defclass]])
  (:import (java.io UnsupportedEncodingException)
           (java.nio.charset Charset StandardCharsets)
           (java.util Objects)))

(defn- hex-digit ^long [^String text ^long index]
  (let [code (long (.charAt text index)), lower (bit-or code 32)]
    (cond (and (>= code (long \0)) (<= code (long \9))) (- code (long \0))
          (and (>= lower (long \a)) (<= lower (long \f))) (+ 10 (- lower (long \a)))
          :else (throw (IllegalArgumentException.
                        (str "URLDecoder: Illegal hex characters in escape (%) pattern - not a hexadecimal digit: \""
                             (char code) "\" = " code))))))

(defn- escaped-byte ^long [^String text ^long start]
  (when (> (+ start 3) (.length text))
    (throw (IllegalArgumentException. "URLDecoder: Incomplete trailing escape (%) pattern")))
  (+ (* 16 (hex-digit text (+ start 1))) (hex-digit text (+ start 2))))

(defn- append-decoded-run
  "Decodes the run of escapes at `start`, and gives the index after it."
  ^long [^StringBuilder out ^String text ^long start ^Charset charset]
  (let [end (long (loop [i start]
                    (if (and (< i (.length text)) (== (long (.charAt text i)) (long \%))) (recur (+ i 3)) i)))
        run (byte-array (quot (- end start) 3))]
    (dotimes [i (alength run)] (aset run i (unchecked-byte (escaped-byte text (+ start (* 3 i))))))
    (.append out (String. run charset))
    end))

(defn- plain-run-end ^long [^String text ^long start]
  (loop [i start]
    (if (and (< i (.length text))
             (let [code (long (.charAt text i))] (not (or (== code (long \%)) (== code (long \+))))))
      (recur (inc i))
      i)))

(defclass ^:final java.net.URLDecoder []
  (^:private new [_])
  (^:static ^String decode [^String text] (URLDecoder/decode text (Charset/defaultCharset)))
  (^:static ^String decode [^String text ^String charset]
    (when (.isEmpty charset)
      (throw (UnsupportedEncodingException. "URLDecoder: empty string enc parameter")))
    (URLDecoder/decode text (charset-named charset)))
  (^:static ^String decode [^String text ^Charset charset]
    (Objects/requireNonNull charset "Charset")
    (let [n (long (.length text)), first-end (plain-run-end text 0)]
      (if (== first-end n)
        text
        (let [out (StringBuilder.), utf-8? (identical? charset StandardCharsets/UTF_8)]
          (loop [start 0, end first-end]
            (.append out text (int start) (int end))
            (if (== end n)
              (.toString out)
              (let [after (long (if (== (long (.charAt text end)) (long \+))
                                  (do (.append out \space) (inc end))
                                  (let [code (escaped-byte text end)]
                                    (if (and utf-8? (< code 128))
                                      (do (.append out (unchecked-char code)) (+ end 3))
                                      (append-decoded-run out text end charset)))))]
                (recur after (plain-run-end text after))))))))))
