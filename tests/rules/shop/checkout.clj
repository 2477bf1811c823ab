(ns shop.checkout
  (:require [shop.prices :as prices]))

(defn receipt [items]
  (let [[amount currency] (prices/total items)]
    (str amount " " (name currency))))
