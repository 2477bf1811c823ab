(ns bench.orders
  "The document of the JSON benchmarks.")

(def cities ["Lisbon" "Zürich" "São Paulo" "Oslo" "Kraków" "New York" "Cape Town"])

(def remarks
  ["Leave the parcel with the neighbour at number 12, and ring twice before you go, please."
   "Gift: print \"Happy birthday\" on the card.\nNo invoice in the box."
   "See https://example.com/help/delivery"
   nil])

(defn make-item [n]
  {:sku (str "SKU-" (mod (* n 7919) 100000))
   :quantity (inc (mod n 5))
   :price (/ (mod (* n 104729) 50000) 100.0)
   :taxed (even? n)})

(defn make-order [n]
  {:id (+ 4000000000 (* n 37))
   :status (nth [:open :paid :shipped] (mod n 3))
   :created (format "2024-%02d-%02dT09:30:00Z" (inc (mod n 12)) (inc (mod n 28)))
   :customer {:name (str "Customer " n)
              :email (str "customer" n "@example.com")
              :city (nth cities (mod n (count cities)))
              :position [(/ (mod (* n 613) 180000) 1000.0) (/ (mod (* n 977) 90000) -1000.0)]}
   :items (mapv make-item (range n (+ n 1 (mod n 6))))
   :tags (subvec ["express" "fragile" "repeat" "wholesale"] (mod n 4))
   :remark (nth remarks (mod n (count remarks)))
   :discount (when (zero? (mod n 7)) 0.15)
   :currency "EUR"
   :gift (zero? (mod n 9))})

(def page {:total 200 :orders (mapv make-order (range 200))})
