(ns java.util.string-tokenizer
  (:require [kiln.class :refer [defclass]])
  (:import (java.util Enumeration NoSuchElementException Objects)))

(defn- low-set
  "The delimiters as a set of bits, if they are all below 64 as is usual. Otherwise 0."
  ^long [^String delimiters]
  (loop [i (if delimiters (.length delimiters) 0), bits 0]
    (if (zero? i)
      bits
      (let [code (int (.charAt delimiters (dec i)))] (if (< code 64) (recur (dec i) (bit-set bits code)) 0)))))

(defn- search-delimiters ^long [^String text ^String delimiters ^long index]
  (let [point (.codePointAt text index)]
    (if (or (neg? (.indexOf delimiters point)) (Character/isLowSurrogate (.charAt text index)))
      0
      (Character/charCount point))))

(defmacro ^:private delimiter-length
  "The number of units of the delimiter at this index, or 0."
  [index]
  `(if (zero? ~'bits)
     (search-delimiters ~'text ~'delimiters ~index)
     (let [code# (long (int (.charAt ~'text ~index)))] (if (and (< code# 64) (bit-test ~'bits code#)) 1 0))))

(defclass java.util.StringTokenizer [^String text ^:unsynchronized-mutable ^String delimiters ^boolean gives-delimiters
                                     ^:unsynchronized-mutable ^long position ^:unsynchronized-mutable ^long bits]
  Enumeration
  (new [_ ^String text ^String delimiters ^boolean gives-delimiters]
    (Objects/requireNonNull text)
    (set! bits (low-set delimiters)))
  (new [_ ^String text ^String delimiters] (this/new text delimiters false))
  (new [_ ^String text] (this/new text " \t\n\r\f" false))

  (^:private ^long tokenStart [_ ^long from]
    (loop [i from]
      (let [length (if (or gives-delimiters (>= i (.length text))) 0 (delimiter-length i))]
        (if (pos? length) (recur (+ i length)) i))))
  (^:private ^long tokenEnd [_ ^long start]
    (loop [i start]
      (let [length (if (< i (.length text)) (delimiter-length i) -1)]
        (cond (zero? length) (recur (inc i)), (== i start) (+ i length), :else i))))

  (^boolean hasMoreTokens [this] (< (.tokenStart this position) (.length text)))
  (^String nextToken [this]
    (let [start (.tokenStart this position)]
      (when (>= start (.length text)) (throw (NoSuchElementException.)))
      (set! position (.tokenEnd this start))
      (.substring text start position)))
  (^String nextToken [this ^String others] (set! delimiters others) (set! bits (low-set others)) (.nextToken this))
  (^int countTokens [this]
    (loop [start (.tokenStart this position), n 0]
      (if (< start (.length text)) (recur (.tokenStart this (.tokenEnd this start)) (inc n)) n)))
  (hasMoreElements [this] (.hasMoreTokens this))
  (nextElement [this] (.nextToken this)))
