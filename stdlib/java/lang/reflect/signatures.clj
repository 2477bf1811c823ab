(ns java.lang.reflect.signatures
  "Parses the generic signatures of class files, in which dots have taken the place of slashes. A type becomes one of

    [:class name owner arguments]   [:variable name]   [:array component]   [:wildcard upper lower]"
  (:import (java.lang.reflect GenericSignatureFormatError)))

(defn- malformed [how] (throw (GenericSignatureFormatError. (str "The signature " how))))

(def ^:private primitive-names
  {\Z "boolean", \B "byte", \C "char", \S "short", \I "int", \J "long", \F "float", \D "double", \V "void"})

;; `tokens` is a volatile of the characters that remain.

(defn- take! [tokens]
  (let [token (or (first @tokens) (malformed "ends too soon"))]
    (vswap! tokens rest)
    token))

(defn- skip! [tokens character] (when (= character (first @tokens)) (take! tokens)))

(defn- name! [tokens ends]
  (let [[letters others] (split-with (complement ends) @tokens)]
    (vreset! tokens others)
    (apply str letters)))

(defn- until! [tokens end read!]
  (loop [items []] (if (skip! tokens end) items (recur (conj items (read! tokens))))))

(defn- type! [tokens]
  (let [letter (take! tokens)]
    (case letter
      \L (loop [owner nil, class-name (name! tokens #{\; \<})]
           (let [type [:class class-name owner (when (skip! tokens \<) (until! tokens \> type!))]]
             (if (= \; (take! tokens))
               type
               (recur type (str class-name "$" (name! tokens #{\; \< \.}))))))
      \T (let [variable (name! tokens #{\;})] (take! tokens) [:variable variable])
      \[ [:array (type! tokens)]
      \* [:wildcard nil nil]
      \+ [:wildcard (type! tokens) nil]
      \- [:wildcard nil (type! tokens)]
      [:class (or (primitive-names letter) (malformed (str "has a type that begins with " letter)))])))

(defn- variable! [tokens]
  (loop [variable (name! tokens #{\:}), bounds []]
    (cond (not (skip! tokens \:)) (if (seq bounds) [variable bounds] (malformed "has a variable without a bound"))
          (= \: (first @tokens)) (recur variable bounds)
          :else (recur variable (conj bounds (type! tokens))))))

(defn parse
  "A map of :variables, as pairs of a name and its bounds, a method's :parameters and what it :throws, and the other
  :types: the supertypes of a class, the result of a method, or the type of a field."
  [text]
  (let [tokens (volatile! (seq text))
        variables (when (skip! tokens \<) (until! tokens \> variable!))
        parameters (when (skip! tokens \() (until! tokens \) type!))]
    (loop [parsed {:variables variables, :parameters parameters, :types [], :throws []}]
      (if (empty? @tokens)
        parsed
        (let [part (if (skip! tokens \^) :throws :types)]
          (recur (update parsed part conj (type! tokens))))))))
