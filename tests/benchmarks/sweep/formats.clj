(ns sweep.formats
  "Buffers, charsets, java.text and the scanners of java.util."
  (:require [clojure.string :as string]
            [sweep.harness :refer [operations]])
  (:import (java.io StringReader)
           (java.nio ByteBuffer IntBuffer)
           (java.nio.charset Charset StandardCharsets)
           (java.text DecimalFormat NumberFormat)
           (java.util HexFormat Locale Properties Scanner StringTokenizer)))

(def ^:private amounts (mapv #(* % 37.219) (range 2000)))
(def ^:private ^String numerals (string/join " " (range 0 300000 60)))
(def ^:private ^String prose (string/join (repeat 2000 "Grüße aus Köln für 5 €, and some plain text. ")))
(def ^:private ^bytes prose-bytes (.getBytes prose StandardCharsets/UTF_8))
(def ^:private ^String settings (string/join (map #(str "server.option." % " = value " % "\n") (range 1000))))
(def ^:private written-amounts (mapv #(String/format Locale/US "%,.2f" (object-array [%])) amounts))

(defn- sum-ints [^IntBuffer ints]
  (loop [sum 0] (if (.hasRemaining ints) (recur (+ sum (.get ints))) sum)))

(def all
  (operations
    int-buffer (sum-ints (.asIntBuffer (ByteBuffer/wrap prose-bytes)))
    charset-single-byte (let [charset (Charset/forName "windows-1252")]
                          (count (String. (.getBytes prose charset) charset)))
    charset-strict (.remaining (.decode (.newDecoder StandardCharsets/UTF_8) (ByteBuffer/wrap prose-bytes)))
    decimal-format (let [format (DecimalFormat. "#,##0.00")]
                     (reduce #(+ %1 (count (.format format (double %2)))) 0 amounts))
    decimal-format-made (reduce #(+ %1 (count (.format (DecimalFormat. "0.0") (double %2)))) 0 (subvec amounts 0 300))
    decimal-parse (let [format (NumberFormat/getInstance Locale/US)]
                    (reduce #(+ %1 (.parse format ^String %2)) 0 written-amounts))
    properties-load (count (doto (Properties.) (.load (StringReader. settings))))
    scanner-ints (let [in (Scanner. numerals)] (loop [sum 0] (if (.hasNextInt in) (recur (+ sum (.nextInt in))) sum)))
    string-tokenizer (count (enumeration-seq (StringTokenizer. numerals)))
    hex-format (let [hex (HexFormat/of)] (alength (.parseHex hex (.formatHex hex prose-bytes))))))
