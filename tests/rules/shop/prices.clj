(ns shop.prices
  "Code under test. It has no annotation for redefinition."
  (:require [clojure.edn :as edn]
            [clojure.java.io :as io]))

(def currency :eur)

(defn price [item]
  (throw (ex-info "There is no price list" {:item item})))

(defn total [items]
  [(reduce + (map price items)) currency])

(defn lucky-discount []
  (rand-int 100))

(defn tax-rate []
  (:rate (edn/read-string (slurp (io/resource "tax.edn")))))
