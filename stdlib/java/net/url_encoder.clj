(ns java.net.url-encoder
  (:require [java.nio.charset.charset]
            [kiln.class :refer [defclass]])
  (:import (java.io UnsupportedEncodingException)
           (java.nio.charset Charset StandardCharsets)
           (java.util Objects)))

(defn charset-named ^Charset [^String charset-name]
  (Objects/requireNonNull charset-name "charsetName")
  (try (Charset/forName charset-name)
       (catch IllegalArgumentException _ (throw (UnsupportedEncodingException. charset-name)))))

(defmacro ^:private within? [code least most] `(and (>= ~code ~(long least)) (<= ~code ~(long most))))
(defmacro ^:private plain? [code]
  `(or (within? ~code \a \z) (within? ~code \0 \9) (within? ~code \A \Z) (within? ~code \- \.)
       (== ~code ~(long \_)) (== ~code ~(long \*))))

(defn- run-end
  "The index after the characters from `start` on that need no escape, or else after those that do."
  ^long [^String text ^long start are-plain?]
  (loop [i start]
    (if (and (< i (.length text))
             (let [code (long (.charAt text i))]
               (if (plain? code) are-plain? (not (or are-plain? (== code (long \space)))))))
      (recur (inc i))
      i)))

(defn- append-escape [^StringBuilder out ^long code]
  (-> (.append out \%)
      (.append (.charAt "0123456789ABCDEF" (bit-and (bit-shift-right code 4) 15)))
      (.append (.charAt "0123456789ABCDEF" (bit-and code 15)))))

(defn- append-encoded-run
  "Gives the index after the run. It is encoded whole, for the sake of surrogate pairs and byte order marks."
  ^long [^StringBuilder out ^String text ^long start ^Charset charset]
  (let [end (run-end text start false), encoded (.getBytes (.substring text start end) charset)]
    (dotimes [i (alength encoded)] (append-escape out (aget encoded i)))
    end))

(defclass ^:final java.net.URLEncoder []
  (^:private new [_])
  (^:static ^String encode [^String text] (URLEncoder/encode text (Charset/defaultCharset)))
  (^:static ^String encode [^String text ^String charset] (URLEncoder/encode text (charset-named charset)))
  (^:static ^String encode [^String text ^Charset charset]
    (Objects/requireNonNull charset "charset")
    (let [n (long (.length text)), first-end (run-end text 0 true)]
      (if (== first-end n)
        text
        (let [out (StringBuilder.), utf-8? (identical? charset StandardCharsets/UTF_8)]
          (loop [start 0, end first-end]
            (.append out text (int start) (int end))
            (if (== end n)
              (.toString out)
              (let [code (long (.charAt text end))
                    after (long (cond (== code (long \space)) (do (.append out \+) (inc end))
                                      (and utf-8? (< code 128)) (do (append-escape out code) (inc end))
                                      :else (append-encoded-run out text end charset)))]
                (recur after (run-end text after true))))))))))
