(ns ir.cloning
  "A higher-order function gets a clone for each function that it is given.")

(defn sum-to [f ^long n]
  (loop [i 0 sum 0]
    (if (< i n)
      (recur (inc i) (+ sum (long (f i))))
      sum)))

(defn square [x] (* x x))

(defn sums [scale]
  [(sum-to square 10) (sum-to #(* scale %) 10)])
