(ns probe.names
  "Names and strings that would mean something to C++. The build saves this with CRLF and a mark."
  (:require [clojure.java.io :as io]))

(defn ^:redef fail [] (throw (ex-info "On line 5" {})))

(defn a-b [] 1)
(defn a_b [] 2)
(defn a$_b [] 3)
(defn a? [] 4)
(defn a$q [] 5)
(defn a_QMARK_ [] 6)
(defn é [] 7)
(defn è [] 8)
(defn main [] 9)
(defn EOF [] 10)
(defn ??= [] 11)

(defn keywords-of-c
  "*/ ??/ \\
  #error"
  [template NULL errno __LINE__ sites thrown kNil Value]
  (let [this (str template NULL) a-b (str errno) a_b (str __LINE__) KILN_AT (str sites thrown)]
    (try (str this a-b a_b KILN_AT kNil Value) (catch Exception linux linux))))

(defprotocol Operators (operator [x]) (delete [x]))
(defrecord Union [typename a-b ??!] Operators (operator [_] typename) (delete [_] a-b))

(def odd-texts ["??/" "*/" "\\\n" "\"" "a\u00001" "\ud800" "\udc00" "?" "\u2028f" "%s" ")\"" "$n" ""])

(defmacro odd-keywords [] (mapv keyword odd-texts))
(defmacro odd-symbols [] (list 'quote (mapv symbol odd-texts)))
(defmacro odd-codes [] (mapv #(mapv long %) odd-texts))
(defmacro odd-function [] `(fn ~(symbol "\"*/??/\\\n%s{\u0000") [~(symbol "\n#error")] ~(symbol "\n#error")))

(defn check []
  (assert (= (range 1 12) (map #(%) [a-b a_b a$_b a? a$q a_QMARK_ é è main EOF ??=])))
  (assert (= "12345678" (apply keywords-of-c (range 1 9))))
  (assert (= [1 2 3] ((juxt operator delete :??!) (->Union 1 2 3))))
  (assert (= (odd-codes) (map #(map long %) odd-texts)))
  (assert (= (odd-keywords) (map keyword odd-texts)))
  (assert (= (odd-symbols) (map symbol odd-texts)))
  (assert (= [1] (map (odd-function) [1])))
  (assert (= "a\nb" "a
b" (str #"a
b")))
  (assert (= "thé\r\n" (slurp (io/resource "menu du café.txt")))))
