(ns ir.linking
  "Fixed vars are linked directly; open ones are read through their root.")

(def limit 10)
(def ^:dynamic *scale* 2)
(defn ^:redef clock [] 0)

(defn report []
  [limit *scale* (clock)])
