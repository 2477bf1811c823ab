(ns embed.shipping
  "Shipping rules for a C++ program, which calls the functions marked ^:export."
  (:require [clojure.edn :as edn]
            [clojure.java.io :as io]
            [kiln.json :as json]))

(def rates (edn/read-string (slurp (io/resource "rates.edn"))))

(defn- rate [zone]
  (or (rates zone)
      (throw (ex-info (str "No rate for the zone " zone) {:zone zone}))))

(defn ^:export price
  "The price of a parcel in cents. Each started kilo counts."
  (^long [^double kilos]
   (price kilos "home"))
  (^long [^double kilos ^String zone]
   (let [{:keys [base per-kilo]} (rate zone)]
     (+ base (* per-kilo (long (Math/ceil kilos)))))))

(defn ^:export offers
  "A map of :zone, :cents and :days for each zone, the cheapest first."
  [^double kilos]
  (sort-by :cents (for [[zone {:keys [days]}] rates]
                    {:zone zone :cents (price kilos zone) :days days})))

(defn ^:export ->json ^String [value]
  (json/write-str value))
