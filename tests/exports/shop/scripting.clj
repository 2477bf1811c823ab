(ns shop.scripting
  (:require [shop.journal]))

(defn ^:export evaluate [^String code]
  (eval (read-string code)))
