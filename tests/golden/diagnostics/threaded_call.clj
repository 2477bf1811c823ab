(ns diagnostics.threaded-call)

(declare discount)

(defn total [prices]
  (->> prices
       (reduce +)
       (discount 0.1 :gold)))

(defn discount [rate price]
  (* price (- 1 rate)))
