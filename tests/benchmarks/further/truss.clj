(ns further.truss
  "Prices orders, a few of them invalid, behind the assertions of truss."
  (:require [bench.harness :as harness]
            [taoensso.truss :refer [have have?]]))

(defn- order [i]
  {:id i
   :customer (str "customer-" (mod i 100))
   :status (nth [:open :paid :sent] (mod i 3))
   :coupon (when (zero? (mod i 5)) "SPRING")
   :lines (vec (for [j (range 4)]
                 {:price (+ 50 (mod (* i (inc j)) 400))
                  :quantity (if (= 199 (mod (+ i j) 200)) 0 (inc j))}))})

(defn- line-total [line]
  {:pre [(have? map? line)]}
  (* (have integer? (:price line))
     (have [:and integer? pos?] (:quantity line))))

(defn- price [order]
  (have [:ks>= #{:id :customer :lines}] order)
  (have [:el #{:open :paid :sent}] (:status order))
  (have string? (:customer order) :data {:id (:id order)})
  (let [coupon (have [:or nil? string?] (:coupon order))
        total (reduce + (map line-total (have map? :in (:lines order))))]
    (if coupon (quot (* total 9) 10) total)))

(defn run [n]
  (reduce (fn [summary i]
            (try
              (update summary :total + (price (order i)))
              (catch Throwable _
                (update summary :rejected inc))))
          {:total 0 :rejected 0}
          (range n)))

(defn -main [& args]
  (harness/main run 50000 args))
