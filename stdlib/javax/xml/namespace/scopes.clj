(ns javax.xml.namespace.scopes
  "A scope is a list of [prefix namespace], the innermost first."
  (:import (javax.xml.namespace NamespaceContext)))

(def outermost '(["xml" "http://www.w3.org/XML/1998/namespace"] ["xmlns" "http://www.w3.org/2000/xmlns/"]))

(defn uri-of [scope prefix]
  (some (fn [[bound uri]] (when (= bound prefix) uri)) scope))

(defn prefixes-of [scope wanted]
  (distinct (for [[prefix uri] scope :when (= wanted uri (uri-of scope prefix))] prefix)))

(defn context
  "`current` is a function that gives the scope."
  ^NamespaceContext [current]
  (let [checked #(or % (throw (IllegalArgumentException. "A prefix or a namespace cannot be null")))]
    (reify NamespaceContext
      (getNamespaceURI [_ prefix] (not-empty (uri-of (current) (checked prefix))))
      (getPrefix [_ uri] (first (prefixes-of (current) (checked uri))))
      (getPrefixes [_ uri] (.iterator ^Iterable (vec (prefixes-of (current) (checked uri))))))))
