(ns money.core
  (:require [medley.core :as medley]))

(defn from-cents [cents] (/ cents 100.0))

(defn currency [] "USD")

(defn prices [amounts]
  (medley/map-vals #(str % " " (currency)) amounts))
