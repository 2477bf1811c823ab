(ns java.util.hex-format
  (:require [kiln.class :refer [defclass]])
  (:import (java.io IOException UncheckedIOException)
           (java.util Objects)
           (kiln.lang HexDigits)))

(def ^:private ^:const lower-digits "0123456789abcdef")
(def ^:private ^:const upper-digits "0123456789ABCDEF")

(defmacro ^:private reject [& parts] `(throw (IllegalArgumentException. (str ~@parts))))

(defn- check-range [^long from ^long to ^long length]
  (when-not (<= 0 from to length)
    (throw (IndexOutOfBoundsException. (str "Range [" from ", " to ") out of bounds for length " length)))))

(defn- hex-digit? [^long code] (or (<= 48 code 57) (<= 97 (bit-or code 32) 102)))

(defn- not-a-digit [^long code]
  (throw (NumberFormatException. (str "not a hexadecimal digit: \"" (unchecked-char code) "\" = " code))))

(defmacro ^:private digit-value [code]
  `(let [code# (long ~code)]
     (when-not (hex-digit? code#) (not-a-digit code#))
     (+ (bit-and code# 15) (* 9 (bit-shift-right code# 6)))))

(defn- read-digits ^long [^CharSequence text ^long from ^long to ^long most]
  (check-range from to (.length text))
  (when (> (- to from) most) (reject "string length greater than " most ": " (- to from)))
  (loop [i from, value 0]
    (if (< i to) (recur (inc i) (bit-or (bit-shift-left value 4) (digit-value (int (.charAt text i))))) value)))

(defn- expect [^String text ^long index ^String wanted]
  (when-not (.startsWith text wanted index)
    (reject "found: \"" (subs text index (+ index (.length wanted))) "\", expected: \"" wanted "\", index: " index)))

(defn- append-to [^Appendable out ^String text]
  (try (.append out text) out (catch IOException e (throw (UncheckedIOException. (.getMessage e) e)))))

(defclass ^:final java.util.HexFormat [^String between ^String before ^String after ^String digits]
  (^:private new [_ ^String between ^String before ^String after ^String digits]
    (run! #(Objects/requireNonNull %) [between before after]))
  (def ^:private ^HexFormat PLAIN (HexFormat. "" "" "" lower-digits))
  (^:static ^HexFormat of [] HexFormat/PLAIN)
  (^:static ^HexFormat ofDelimiter [^String text] (HexFormat. text "" "" lower-digits))
  (^HexFormat withDelimiter [_ ^String text] (HexFormat. text before after digits))
  (^HexFormat withPrefix [_ ^String text] (HexFormat. between text after digits))
  (^HexFormat withSuffix [_ ^String text] (HexFormat. between before text digits))
  (^HexFormat withUpperCase [_] (HexFormat. between before after upper-digits))
  (^HexFormat withLowerCase [_] (HexFormat. between before after lower-digits))
  (^String delimiter [_] between)
  (^String prefix [_] before)
  (^String suffix [_] after)
  (^boolean isUpperCase [_] (= digits upper-digits))
  (^:private ^long stride [_] (+ (.length before) 2 (.length after) (.length between)))

  (^char toLowHexDigit [_ ^int value] (.charAt digits (bit-and value 15)))
  (^char toHighHexDigit [_ ^int value] (.charAt digits (bit-and (bit-shift-right value 4) 15)))
  (^String toHexDigits [this ^long value ^int length]
    (when-not (<= 0 length 16) (reject "number of digits: " length))
    (let [text (StringBuilder.)]
      (dotimes [i length] (.append text (.charAt digits (bit-and (bit-shift-right value (* 4 (- length i 1))) 15))))
      (.toString text)))
  (^String toHexDigits [this ^byte value] (.toHexDigits this (long value) 2))
  (^String toHexDigits [this ^char value] (.toHexDigits this (long (int value)) 4))
  (^String toHexDigits [this ^short value] (.toHexDigits this (long value) 4))
  (^String toHexDigits [this ^int value] (.toHexDigits this (long value) 8))
  (^String toHexDigits [this ^long value] (.toHexDigits this value 16))
  (^Appendable toHexDigits [this ^Appendable out ^byte value] (append-to out (.toHexDigits this (long value) 2)))

  (^String formatHex [this ^bytes values] (.formatHex this values 0 (alength values)))
  (^String formatHex [this ^bytes values ^int from ^int to]
    (check-range from to (alength values))
    (if (== 2 (.stride this))
      (HexDigits/format values from (- to from) (.isUpperCase this))
      (let [text (StringBuilder.)]
        (dotimes [i (- to from)]
          (let [value (int (aget values (+ from i)))]
            (when (pos? i) (.append text between))
            (-> text (.append before) (.append (.toHighHexDigit this value)) (.append (.toLowHexDigit this value))
                (.append after))))
        (.toString text))))
  (^Appendable formatHex [this ^Appendable out ^bytes values] (append-to out (.formatHex this values)))
  (^Appendable formatHex [this ^Appendable out ^bytes values ^int from ^int to]
    (append-to out (.formatHex this values from to)))

  (^bytes parseHex [this ^CharSequence text]
    (or (when (== 2 (.stride this)) (HexDigits/parse (.toString text))) (.parseEach this (.toString text))))
  (^:private ^bytes parseEach [this ^String text]
    (let [stride (.stride this), plain? (== stride 2), offset (.length before)
          padded (if (.isEmpty text) 0 (+ (.length text) (.length between)))
          values (byte-array (quot padded stride))]
      (when-not (zero? (rem padded stride))
        (reject (if plain?
                  (str "string length not even: " padded)
                  "extra or missing delimiters or values consisting of prefix, two hexadecimal digits, and suffix")))
      (dotimes [i (alength values)]
        (let [at (+ (* i stride) offset)]
          (when-not plain?
            (when (pos? i) (expect text (- at offset (.length between)) between))
            (expect text (- at offset) before)
            (expect text (+ at 2) after))
          (aset values i (unchecked-byte (+ (* 16 (digit-value (int (.charAt text at))))
                                            (digit-value (int (.charAt text (inc at)))))))))
      values))
  (^bytes parseHex [this ^CharSequence text ^int from ^int to]
    (check-range from to (.length text))
    (.parseHex this (.subSequence text from to)))
  (^bytes parseHex [this ^chars text ^int from ^int to] (.parseHex this (String. text) from to))

  (^:static ^boolean isHexDigit [^int code] (hex-digit? code))
  (^:static ^int fromHexDigit [^int code] (digit-value code))
  (^:static ^int fromHexDigits [^CharSequence text] (unchecked-int (read-digits text 0 (.length text) 8)))
  (^:static ^int fromHexDigits [^CharSequence text ^int from ^int to] (unchecked-int (read-digits text from to 8)))
  (^:static ^long fromHexDigitsToLong [^CharSequence text] (read-digits text 0 (.length text) 16))
  (^:static ^long fromHexDigitsToLong [^CharSequence text ^int from ^int to] (read-digits text from to 16))

  (equals [_ other]
    (and (instance? HexFormat other)
         (let [^HexFormat other other]
           (= [between before after digits] [(.-between other) (.-before other) (.-after other) (.-digits other)]))))
  (hashCode [_] (hash [between before after digits]))
  (toString [this]
    (-> (str "uppercase: " (.isUpperCase this) ", delimiter: \"" between "\", prefix: \"" before "\", suffix: \"" after
             \")
        (.replace "\n" "\\n")
        (.replace "\r" "\\r"))))
