(ns shop.till
  (:require [shop.prices :as prices]))

(defn total [cents] (+ cents (quot (* cents (prices/rate)) 100)))
(defn pair [cents] (prices/doubled cents))
(defn postage [] (prices/fee {:kind :post}))
(defn book-price [] (prices/price (prices/->Book 5)))

(extend-protocol prices/Priced
  String
  (price [text] (count text)))

(defn fail [] (throw (ex-info "No change" {:cents 1})))

(defn spin
  "Never ends, and neither calls nor allocates."
  []
  (loop [n 0] (recur (unchecked-inc n))))
