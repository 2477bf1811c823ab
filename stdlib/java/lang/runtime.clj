(ns java.lang.runtime
  "The members of Runtime that start a program, and Runtime.Version."
  (:require [java.lang.child-process :as child]
            [java.lang.process]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.io File)
           (java.lang.process ChildProcess)
           (java.util List Objects Optional)))

(defn- words-of ^String/1 [^String command]
  (when (.isEmpty command) (throw (IllegalArgumentException. "Empty command")))
  (into-array String (re-seq #"[^ \t\n\r\f]+" command)))

(defn- compare-present
  "Compares two values, either of which may be nil. nil-order is the result if only the first is."
  [a b nil-order comparison]
  (cond (and a b) (comparison a b)
        a (- nil-order)
        b nil-order
        :else 0))

(defn- compare-prereleases [a b]
  (let [number #(when (re-matches #"\d+" %) (bigint %))]
    (if (or (number a) (number b)) (compare-present (number a) (number b) 1 compare) (compare a b))))

(defn- first-difference [orders] (or (first (remove zero? orders)) 0))

(defclass ^:final java.lang.Runtime$Version [numbers prerelease build-number remark]
  Comparable
  (^:private new [_ numbers prerelease build-number remark])
  (^:static ^Runtime$Version parse [^String text]
    (when (.isEmpty text) (throw (NumberFormatException. "For input string: \"\"")))
    (let [[_ numbers prerelease plus build remark :as match]
          (re-matches #"([1-9]\d*(?:(?:\.0)*\.[1-9]\d*)*)(?:-([a-zA-Z\d]+))?(?:(\+)(0|[1-9]\d*)?)?(?:-([-a-zA-Z\d.]+))?"
                      text)]
      ;; A plus without a build number only stands between the numbers and a remark.
      (when (or (not match) (and plus (not build) (or prerelease (not remark))))
        (throw (IllegalArgumentException. (str "Invalid version string: '" text "'"))))
      (Runtime$Version. (mapv #(Integer/valueOf ^String %) (re-seq #"\d+" numbers))
                        prerelease (when build (Integer/valueOf ^String build)) remark)))

  (^List version [_] numbers)
  (^int feature [_] (nth numbers 0))
  (^int interim [_] (nth numbers 1 0))
  (^int update [_] (nth numbers 2 0))
  (^int patch [_] (nth numbers 3 0))
  (^int major [this] (.feature this))
  (^int minor [this] (.interim this))
  (^int security [this] (.update this))
  (^Optional pre [_] (Optional/ofNullable prerelease))
  (^Optional build [_] (Optional/ofNullable build-number))
  (^Optional optional [_] (Optional/ofNullable remark))

  (^int compareToIgnoreOptional [_ ^Runtime$Version other]
    (first-difference (conj (mapv - numbers (.-numbers other))
                            (- (count numbers) (count (.-numbers other)))
                            (compare-present prerelease (.-prerelease other) 1 compare-prereleases)
                            (compare-present build-number (.-build-number other) -1 compare))))
  (^int compareTo [this ^Runtime$Version other]
    (first-difference [(.compareToIgnoreOptional this other) (compare-present remark (.-remark other) -1 compare)]))
  (^boolean equalsIgnoreOptional [_ other]
    (and (instance? Runtime$Version other)
         (= numbers (.-numbers ^Runtime$Version other))
         (= prerelease (.-prerelease ^Runtime$Version other))
         (= build-number (.-build-number ^Runtime$Version other))))
  (equals [this other] (and (.equalsIgnoreOptional this other) (= remark (.-remark ^Runtime$Version other))))
  (hashCode [_]
    (reduce #(unchecked-int (+ (* 17 (long %1)) (Objects/hashCode %2))) 1 [numbers prerelease build-number remark]))
  (toString [_]
    (str (apply str (interpose "." numbers))
         (when prerelease (str "-" prerelease))
         (when (or build-number (and remark (not prerelease))) (str "+" build-number))
         (when remark (str "-" remark)))))

(extend-class Runtime
  (def ^:private ^Runtime$Version VERSION (Runtime$Version/parse (System/getProperty "java.runtime.version")))
  (^:static ^Runtime$Version version [] Runtime/VERSION)

  (^Process exec [this ^String command] (.exec this (words-of command) nil nil))
  (^Process exec [this ^String command ^String/1 variables] (.exec this (words-of command) variables nil))
  (^Process exec [this ^String command ^String/1 variables ^File directory]
    (.exec this (words-of command) variables directory))
  (^Process exec [this ^String/1 command] (.exec this command nil nil))
  (^Process exec [this ^String/1 command ^String/1 variables] (.exec this command variables nil))
  (^Process exec [_ ^String/1 command ^String/1 variables ^File directory]
    (ChildProcess. (child/start-piped (into [] (Objects/requireNonNull command)) variables directory))))
