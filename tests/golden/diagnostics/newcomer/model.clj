(ns diagnostics.newcomer.model
  (:require [clojure.string :as str :refer [trim blank]]
            [diagnostics.newcomer.db :as db :refer [query]])
  (:import (java.util Arraylist)))

(defprotocol Priced
  (price [this]))

(defrecord Item [name cents]
  Pricd
  (price [_] (/ cents 100.0))
  Object
  (toString [_] (str/uppercase name)))

(defrecord Order (id items))

(defn parse-item [line]
  (let [[name cents] (str/split (trim line) #",")]
    (when-not (blank name)
      (->Item name (Integer/parseint cents)))))

(defn total (order)
  (reduce + (map price (:items order))))

(defn load-orders []
  (into (Arraylist.) (map #(map->Order (assoc % ::db/loaded true)) (query db/connection "orders"))))

(defn empty-order [id]
  (->Order id (Arraylist.)))
