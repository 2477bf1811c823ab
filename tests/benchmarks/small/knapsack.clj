(ns small.knapsack
  "Dynamic programming in tables of vectors: a knapsack, and a longest common subsequence."
  (:require [bench.harness :as harness]))

(defn- best-value [items capacity]
  (peek (reduce (fn [row {:keys [weight value]}]
                  (mapv (fn [room] (if (< room weight) (row room) (max (row room) (+ value (row (- room weight))))))
                        (range (inc capacity))))
                (vec (repeat (inc capacity) 0))
                items)))

(defn- common-length [a b]
  (peek (reduce (fn [above x]
                  (reduce-kv (fn [row j y] (conj row (if (= x y) (inc (above j)) (max (peek row) (above (inc j))))))
                             [0]
                             b))
                (vec (repeat (inc (count b)) 0))
                a)))

(defn run [n]
  [(best-value (for [i (range n)] {:weight (inc (mod (* i 37) 41)) :value (mod (* i 53) 97)}) n)
   (common-length (mapv #(mod (* % %) 11) (range n)) (mapv #(mod (* 3 %) 7) (range n)))])

(defn -main [& args]
  (harness/main run 2200 args))
