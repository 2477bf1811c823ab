(ns bench.invoices
  "Prices orders and reports on them: nested maps, BigDecimal money, keyword
  arguments, grouping, sorting and format."
  (:require [bench.harness :as harness]
            [clojure.string :as str]))

(def regions [:north :south :east :west])
(def tax-rates {:north 0.20M :south 0.07M :east 0.19M :west 0.0825M})
(def categories [:books :tools :garden :toys :food :music])

(defn rolls [seed]
  (map #(quot % 256) (rest (iterate #(mod (+ (* % 1103515245) 12345) 2147483648) seed))))

(def catalogue
  (into {}
        (for [[i roll] (map-indexed vector (take 200 (rolls 1)))
              :let [sku (format "SKU-%04d" i)]]
          [sku {:sku sku
                :category (nth categories (mod roll 6))
                :price (/ (bigdec (+ 99 (mod roll 9000))) 100)}])))

(defn make-order [id [a b & picks]]
  {:id id
   :customer {:name (str "customer-" (mod a 500))
              :tier (if (zero? (mod a 5)) :gold :standard)
              :address {:region (nth regions (mod a 4))}}
   :month (inc (mod b 12))
   :lines (vec (for [pick (take (inc (mod b 5)) picks)]
                 {:sku (format "SKU-%04d" (mod pick 200))
                  :quantity (inc (mod pick 7))}))})

(defn cents [amount]
  (.setScale amount 2 java.math.RoundingMode/HALF_EVEN))

(defn price-line [line & {:keys [discount tax-rate] :or {discount 0M tax-rate 0M}}]
  (let [product (catalogue (:sku line))
        net (cents (* (:price product) (:quantity line) (- 1 discount)))]
    (merge line
           (select-keys product [:category :price])
           {:net net :tax (cents (* net tax-rate))})))

(defn price-order [{:keys [customer] :as order}]
  (let [rate (tax-rates (get-in customer [:address :region]))
        price (if (= :gold (:tier customer))
                #(price-line % :tax-rate rate :discount 0.05M)
                #(price-line % :tax-rate rate))
        order (update order :lines #(mapv price %))]
    (assoc order :totals (apply merge-with + (map #(select-keys % [:net :tax]) (:lines order))))))

(defn post [ledger {:keys [customer month lines]}]
  (reduce (fn [ledger {:keys [category net quantity]}]
            (-> ledger
                (update-in [(-> customer :address :region) month category :net] (fnil + 0M) net)
                (update-in [:units category] (fnil + 0) quantity)))
          ledger
          lines))

(defn statements [orders]
  (->> orders
       (group-by (comp :name :customer))
       (map (fn [[customer orders]]
              {:customer customer
               :orders (count orders)
               :due (reduce + (mapcat (comp vals :totals) orders))}))
       (sort-by (juxt (comp - :due) :customer))
       (map (fn [{:keys [customer orders due]}]
              (format "%-14s %4d %12.2f" customer orders due)))))

(defn run [size]
  (let [orders (->> (partition 7 (rolls 42))
                    (take size)
                    (map-indexed make-order)
                    (mapv price-order))
        ledger (reduce post {} orders)
        report (statements orders)]
    {:best (first report)
     :report-hash (hash (str/join "\n" report))
     :units (into (sorted-map) (:units ledger))
     :north-in-may (reduce + (map :net (vals (get-in ledger [:north 5]))))}))

(def default-size 16000)

(defn -main [& args]
  (harness/main run default-size args))
