(ns javax.xml.xpath.values
  "The four types of XPath and its functions. A value is a string, a double, a boolean, or a vector of nodes in the
  order of their document."
  (:require [clojure.string :as string]
            [javax.xml.dom.part :as part]
            [javax.xml.xpath.syntax :refer [fail]])
  (:import (javax.xml.dom.part Part)
           (org.w3c.dom Document Text)))

(defn string-value ^String [^Part node]
  (cond (.isText node) (.getWholeText ^Text node)
        (instance? Document node) (str (some-> (.getDocumentElement ^Document node) .getTextContent))
        :else (.getTextContent node)))

(defn as-string ^String [value]
  (cond (vector? value) (if (empty? value) "" (string-value (first value)))
        (and (float? value) (Double/isFinite value)) (.toPlainString (.stripTrailingZeros (BigDecimal. (str value))))
        :else (str value)))

(defn as-number ^double [value]
  (cond (number? value) (double value)
        (boolean? value) (if value 1.0 0.0)
        :else (or (some-> (re-matches #"\s*(-?(?:\d+\.?\d*|\.\d+))\s*" (as-string value)) second parse-double) ##NaN)))

(defn as-boolean [value]
  (cond (boolean? value) value
        (number? value) (not (or (zero? value) (NaN? value)))
        :else (some? (seq value))))

(defn as-nodes [value] (if (vector? value) value (fail "Expected nodes, but got " (pr-str value))))

(defn in-order [nodes] (vec (sort-by #(.rank ^Part %) (distinct nodes))))

(defn holds?
  "Compares two values. Nodes are compared by the first of them for which the comparison holds."
  [operator a b]
  (let [alternatives (fn [value other]
                       (cond (not (vector? value)) [value]
                             (boolean? other) [(as-boolean value)]
                             :else (map string-value value)))
        equal? #(cond (or (boolean? %1) (boolean? %2)) (= (as-boolean %1) (as-boolean %2))
                      (or (number? %1) (number? %2)) (== (as-number %1) (as-number %2))
                      :else (= %1 %2))
        ordered (fn [before?] #(before? (as-number %1) (as-number %2)))
        related? (case operator
                   "=" equal?, "!=" (complement equal?)
                   "<" (ordered <), "<=" (ordered <=), ">" (ordered >), ">=" (ordered >=))]
    (boolean (some (fn [x] (some #(related? x %) (alternatives b a))) (alternatives a b)))))

(defn- rounded ^double [value] (Math/floor (+ (as-number value) 0.5)))

(defn- substring [text from length]
  (let [start (rounded from), end (if length (+ start (rounded length)) ##Inf)]
    (string/join (keep-indexed #(when (and (<= start (inc %1)) (< (inc %1) end)) %2) (as-string text)))))

(defn- of-strings [f] (fn [_ & values] (apply f (map as-string values))))
(defn- of-number [f] (fn [_ value] (f (as-number value))))
(defn- of-context-by-default [f] (fn ([context] (f [(:node context)])) ([_ value] (f value))))
(defn- of-named-node [f]
  (of-context-by-default #(let [^Part node (first (as-nodes %))]
                            (str (when (and node (not (.startsWith (.-label node) "#"))) (f node))))))

(defn- elements-by-id [{:keys [^Part node]} value]
  (in-order (for [text (if (vector? value) (map string-value value) [(as-string value)])
                  id (re-seq #"\S+" text)
                  :let [found (.getElementById ^Document (.-owner node) id)]
                  :when found]
              found)))

(defn- in-language? [{:keys [^Part node]} wanted]
  (let [language (first (for [^Part holder (.lineage node), ^Part each (.-attributes holder)
                              :when (= "xml:lang" (.-label each))]
                          (.-value each)))]
    (string/starts-with? (string/lower-case (str language "-")) (string/lower-case (str (as-string wanted) "-")))))

(defn function
  "The least and the greatest number of arguments, and a function of the context and the arguments."
  [function-name]
  (case function-name
    "last" [0 0 #(double (:size %))]
    "position" [0 0 #(double (:position %))]
    "count" [1 1 #(double (count (as-nodes %2)))]
    "id" [1 1 elements-by-id]
    "name" [0 1 (of-named-node #(.-label ^Part %))]
    "local-name" [0 1 (of-named-node #(part/local-of (.-label ^Part %)))]
    "namespace-uri" [0 1 (of-named-node #(.-uri ^Part %))]
    "string" [0 1 (of-context-by-default as-string)]
    "concat" [2 ##Inf (of-strings str)]
    "starts-with" [2 2 (of-strings string/starts-with?)]
    "contains" [2 2 (of-strings string/includes?)]
    "substring-before" [2 2 (of-strings #(subs %1 0 (or (string/index-of %1 %2) 0)))]
    "substring-after" [2 2 (of-strings #(if-let [at (string/index-of %1 %2)] (subs %1 (+ at (count %2))) ""))]
    "substring" [2 3 (fn [_ text from & [length]] (substring text from length))]
    "string-length" [0 1 (of-context-by-default #(double (count (as-string %))))]
    "normalize-space" [0 1 (of-context-by-default #(string/join " " (re-seq #"[^ \t\r\n]+" (as-string %))))]
    "translate" [3 3 (of-strings (fn [text from to]
                                   (string/escape text #(when-let [at (string/index-of from %)] (str (get to at))))))]
    "boolean" [1 1 #(as-boolean %2)]
    "not" [1 1 #(not (as-boolean %2))]
    "true" [0 0 (constantly true)]
    "false" [0 0 (constantly false)]
    "lang" [1 1 in-language?]
    "number" [0 1 (of-context-by-default as-number)]
    "sum" [1 1 (fn [_ nodes] (transduce (map #(as-number [%])) + 0.0 (as-nodes nodes)))]
    "floor" [1 1 (of-number #(Math/floor %))]
    "ceiling" [1 1 (of-number #(Math/ceil %))]
    "round" [1 1 (of-number rounded)]
    (fail "Could not find function: " function-name)))
