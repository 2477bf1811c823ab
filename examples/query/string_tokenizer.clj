(ns query.string-tokenizer
  "A class of the JDK that Kiln lacks, and that ring-codec needs."
  (:require [kiln.class :refer [defclass]])
  (:import (java.util Enumeration NoSuchElementException)))

(defn- run-end
  "The index after the run of delimiters, or of other characters, that begins at `start`."
  ^long [^String text ^String delimiters ^long start of-delimiters?]
  (loop [i start]
    (if (and (< i (.length text))
             (= of-delimiters? (>= (.indexOf delimiters (int (.charAt text i))) 0)))
      (recur (inc i))
      i)))

(defclass java.util.StringTokenizer [^String text ^String delimiters ^:unsynchronized-mutable ^long position]
  (new [_ ^String text ^String delimiters])
  (new [_ ^String text] (this/new text " \t\n\r\f"))

  (^boolean hasMoreTokens [_]
    (< (run-end text delimiters position true) (.length text)))

  (^String nextToken [this]
    (when-not (.hasMoreTokens this)
      (throw (NoSuchElementException.)))
    (let [start (run-end text delimiters position true)]
      (set! position (run-end text delimiters start false))
      (subs text start position)))

  Enumeration
  (hasMoreElements [this] (.hasMoreTokens this))
  (nextElement [this] (.nextToken this)))
