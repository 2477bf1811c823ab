(ns shop.scripting
  (:require [shop.journal])
  (:include "cmath"))

(defn ^:export root ^double [^double x] (cpp/sqrt x))

(defn ^:export evaluate [^String code]
  (eval (read-string code)))
