(ns java.text.choice-format
  (:require [clojure.string :as string]
            [java.text.number-format]
            [kiln.class :refer [defclass]])
  (:import (java.text FieldPosition NumberFormat ParsePosition)))

(defn- reject [message] (throw (IllegalArgumentException. ^String message)))

(defn- limit-of [^String text relation]
  (let [limit (case text
                "" (reject "Each interval must contain a number before a format")
                "\u221E" ##Inf, "-\u221E" ##-Inf
                (Double/parseDouble text))]
    (if (and (= \< relation) (Double/isFinite limit)) (Math/nextUp (double limit)) limit)))

(defn- read-choices
  "A vector of [limit text]."
  [^String pattern]
  (loop [[c & more] (seq (.toString pattern)), quoted? false, limit nil, text "", choices []]
    (cond (nil? c) (cond-> choices limit (conj [limit text]))
          (and (= \' c) (= \' (first more))) (recur (next more) quoted? limit (str text c) choices)
          (= \' c) (recur more (not quoted?) limit text choices)
          quoted? (recur more true limit (str text c) choices)
          (and (nil? limit) (#{\< \# \u2264} c))
          (let [limit (limit-of text c)]
            (when (and (seq choices) (<= limit (first (peek choices))))
              (reject "Incorrect order of intervals, must be in ascending order"))
            (recur more false limit "" choices))
          (and (= \| c) limit) (recur more false nil "" (conj choices [limit text]))
          (= \| c) choices
          :else (recur more false limit (str text c) choices))))

(defn- write-choice [[limit ^String text]]
  (let [limit (double limit), below (Math/nextDown limit), off-whole #(abs (Math/IEEEremainder % 1.0))
        doubled (.replace text "'" "''")]
    (str (cond (< (off-whole limit) (off-whole below)) (str limit \#)
               (Double/isInfinite limit) (if (pos? limit) "\u221E<" "-\u221E<")
               :else (str below \<))
         (if (some #{\< \# \u2264 \|} text) (str \' doubled \') doubled))))

(defclass java.text.ChoiceFormat [^:unsynchronized-mutable choices] :extends NumberFormat
  (new [_ ^String pattern] (set! choices (read-choices pattern)))
  (new [this ^doubles limits ^String/1 texts] (.setChoices this limits texts))
  (^:static ^double nextDouble [^double number] (Math/nextUp number))
  (^:static ^double nextDouble [^double number ^boolean up?] (if up? (Math/nextUp number) (Math/nextDown number)))
  (^:static ^double previousDouble [^double number] (Math/nextDown number))

  (^void applyPattern [_ ^String pattern] (set! choices (read-choices pattern)))
  (^String toPattern [_] (string/join "|" (map write-choice choices)))
  (^void setChoices [_ ^doubles limits ^String/1 texts]
    (when (not= (alength limits) (alength texts)) (reject "Input arrays must be of the same length."))
    (set! choices (mapv vector limits texts)))
  (^doubles getLimits [_] (double-array (map first choices)))
  (^objects getFormats [_] (into-array String (map second choices)))

  (^StringBuffer format [this ^long number ^StringBuffer out ^FieldPosition position]
    (.format this (double number) out position))
  (^StringBuffer format [_ ^double number ^StringBuffer out ^FieldPosition _position]
    (when (empty? choices) (throw (ArrayIndexOutOfBoundsException. "Index 0 out of bounds for length 0")))
    (.append out ^String (second (or (last (take-while #(>= number (double (first %))) choices)) (first choices)))))
  (^Number parse [_ ^String source ^ParsePosition position]
    (let [start (.getIndex position)
          [limit text] (reduce (fn [best [_ ^String text :as choice]]
                                 (if (and (> (count text) (count (second best))) (.startsWith source text start))
                                   choice
                                   best))
                               [##NaN ""] choices)]
      (if (empty? text) (.setErrorIndex position start) (.setIndex position (+ start (count text))))
      limit))

  (equals [this other] (and (identical? (class this) (class other)) (= choices (.-choices ^ChoiceFormat other))))
  (hashCode [_] (hash choices))
  (toString [this] (str "ChoiceFormat [pattern: \"" (.toPattern this) "\"]\n")))
