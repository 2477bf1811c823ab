(ns java.util.string-tokenizer
  (:require [kiln.class :refer [defclass]])
  (:import (java.util Enumeration NoSuchElementException Objects)))

(defn- delimiter-length
  "The number of units of the delimiter at this index, or 0."
  ^long [^String text ^String delimiters ^long index]
  (let [unit (.charAt text index)]
    (cond (== 1 (.length delimiters)) (if (= unit (.charAt delimiters 0)) 1 0)
          (Character/isHighSurrogate unit) (let [point (.codePointAt text index)]
                                             (if (neg? (.indexOf delimiters point)) 0 (Character/charCount point)))
          (or (neg? (.indexOf delimiters (int unit))) (Character/isLowSurrogate unit)) 0
          :else 1)))

(defclass java.util.StringTokenizer [^String text ^:unsynchronized-mutable ^String delimiters ^boolean gives-delimiters
                                     ^:unsynchronized-mutable ^long position]
  Enumeration
  (new [_ ^String text ^String delimiters ^boolean gives-delimiters] (Objects/requireNonNull text))
  (new [_ ^String text ^String delimiters] (this/new text delimiters false))
  (new [_ ^String text] (this/new text " \t\n\r\f" false))

  (^:private ^long tokenStart [_ ^long from]
    (loop [i from]
      (let [length (if (or gives-delimiters (>= i (.length text))) 0 (delimiter-length text delimiters i))]
        (if (pos? length) (recur (+ i length)) i))))
  (^:private ^long tokenEnd [_ ^long start]
    (loop [i start]
      (let [length (if (< i (.length text)) (delimiter-length text delimiters i) -1)]
        (cond (zero? length) (recur (inc i)), (== i start) (+ i length), :else i))))

  (^boolean hasMoreTokens [this] (< (.tokenStart this position) (.length text)))
  (^String nextToken [this]
    (let [start (.tokenStart this position)]
      (when (>= start (.length text)) (throw (NoSuchElementException.)))
      (set! position (.tokenEnd this start))
      (.substring text start position)))
  (^String nextToken [this ^String others] (set! delimiters others) (.nextToken this))
  (^int countTokens [this]
    (loop [start (.tokenStart this position), n 0]
      (if (< start (.length text)) (recur (.tokenStart this (.tokenEnd this start)) (inc n)) n)))
  (hasMoreElements [this] (.hasMoreTokens this))
  (nextElement [this] (.nextToken this)))
