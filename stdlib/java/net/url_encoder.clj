(ns java.net.url-encoder
  (:require [kiln.class :refer [defclass]])
  (:import (java.io UnsupportedEncodingException)
           (java.nio.charset Charset)
           (java.util Objects)))

(defn charset-named ^Charset [^String charset-name]
  (Objects/requireNonNull charset-name "charsetName")
  (try (Charset/forName charset-name)
       (catch IllegalArgumentException _ (throw (UnsupportedEncodingException. charset-name)))))

(defn- plain? [^String text ^long index]
  (let [code (long (.charAt text index))]
    (or (and (< code 128) (Character/isLetterOrDigit (int code))) (>= (.indexOf " .-*_" (int code)) 0))))

(defn- append-escapes [^StringBuilder out ^bytes encoded]
  (dotimes [i (alength encoded)]
    (-> (.append out \%)
        (.append (.charAt "0123456789ABCDEF" (bit-and (bit-shift-right (aget encoded i) 4) 15)))
        (.append (.charAt "0123456789ABCDEF" (bit-and (aget encoded i) 15))))))

(defclass ^:final java.net.URLEncoder []
  (^:private new [_])
  (^:static ^String encode [^String text] (URLEncoder/encode text (Charset/defaultCharset)))
  (^:static ^String encode [^String text ^String charset] (URLEncoder/encode text (charset-named charset)))
  (^:static ^String encode [^String text ^Charset charset]
    (Objects/requireNonNull charset "charset")
    (let [n (long (.length text)), out (StringBuilder.)]
      (loop [start 0, end 0]
        (if (and (< end n) (not (plain? text end)))
          (recur start (inc end))
          ;; A run is encoded whole, for the sake of surrogate pairs and byte order marks.
          (do (when (< start end) (append-escapes out (.getBytes (.substring text start end) charset)))
              (when (< end n)
                (let [letter (.charAt text end)]
                  (if (= letter \space) (.append out \+) (.append out letter)))
                (recur (inc end) (inc end))))))
      (.toString out))))
