(ns java.nio.charset.charset
  (:require [java.nio.charset.coders :refer [new-decoder new-encoder]]
            [kiln.class :refer [extend-class]])
  (:import (java.nio.charset Charset CharsetDecoder CharsetEncoder IllegalCharsetNameException
                             UnsupportedCharsetException)
           (java.util Collection Collections HashSet Locale Set SortedMap TreeMap)
           (kiln.lang Charsets)))

(defn- legal-name? [^String label]
  (let [plain? #(and (< (int %) 128) (Character/isLetterOrDigit (char %)))]
    (and (pos? (.length label))
         (plain? (.charAt label 0))
         (every? #(or (plain? %) (<= 0 (.indexOf "-+:_." (int %)))) label))))

(defn- given-name ^String [label] (or label (throw (IllegalArgumentException. "Null charset name"))))

(defn- find-charset [label]
  (or (Charsets/find (given-name label))
      (when-not (legal-name? label) (throw (IllegalCharsetNameException. label)))))

(extend-class Charset
  (^:static ^Charset forName [^String label]
    (or (find-charset label)
        (do (Charsets/refuseIfOfJvm label) (throw (UnsupportedCharsetException. label)))))
  (^:static ^Charset forName [^String label ^Charset fallback]
    (or (Charsets/find (given-name label)) (do (Charsets/refuseIfOfJvm label) fallback)))
  (^:static ^boolean isSupported [^String label] (some? (find-charset label)))
  (^:static ^SortedMap availableCharsets []
    (let [by-name (TreeMap. String/CASE_INSENSITIVE_ORDER)]
      (run! #(.put by-name (str %) %) (Charsets/all))
      by-name))

  (^String displayName [this ^Locale _] (.name this))
  (^Set aliases [this]
    (let [text (Charsets/aliases this)]
      (Collections/unmodifiableSet (HashSet. ^Collection (vec (when (seq text) (.split text " ")))))))
  (^boolean isRegistered [this] (not (.regionMatches (.name this) true 0 "x-" 0 2)))
  (^boolean canEncode [_] true)
  (^boolean contains [this ^Charset other]
    (or (identical? this other) (= "US-ASCII" (.name other)) (.contains (.name this) "UTF-")))
  (^CharsetDecoder newDecoder [this] (new-decoder this))
  (^CharsetEncoder newEncoder [this] (new-encoder this)))
