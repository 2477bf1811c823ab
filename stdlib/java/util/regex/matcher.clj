(ns java.util.regex.matcher
  "The members of Matcher that take functions or give streams."
  (:require [java.util.stream.streams :refer [stream-of-calls]]
            [kiln.class :refer [extend-class]])
  (:import (java.util Objects)
           (java.util.function Function)
           (java.util.regex Matcher)
           (java.util.stream Stream)))

(defn- replaced [^Matcher matcher ^Function replacer all?]
  (Objects/requireNonNull replacer)
  (.reset matcher)
  (let [text (StringBuilder.)]
    (while (and (.find matcher) (.appendReplacement matcher text ^String (.apply replacer matcher)) all?))
    (.toString (.appendTail matcher text))))

(extend-class Matcher
  (^Stream results [this] (stream-of-calls #(when (.find this) (.toMatchResult this))))
  (^String replaceAll [this ^Function replacer] (replaced this replacer true))
  (^String replaceFirst [this ^Function replacer] (replaced this replacer false)))
