(ns shop.prices
  "What things cost."
  (:require [clojure.java.io :as io]))

(defn rate
  "The tax, in percent."
  []
  10)

(defmacro doubled [x] `(* 2 ~x))

(defmulti fee :kind)
(defmethod fee :post [_] 3)

(defprotocol Priced
  (price [item]))

(defrecord Book [cents]
  Priced
  (price [_] cents))

(defonce visits (atom 0))

(def motto (slurp (io/resource "motto.txt")))
