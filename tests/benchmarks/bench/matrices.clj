(ns bench.matrices
  "Linear algebra on unhinted vectors of vectors, with doubles, BigInts and
  ratios going through the same functions."
  (:require [bench.harness :as harness]))

(defn matrix [n f]
  (mapv (fn [i] (mapv #(f i %) (range n))) (range n)))

(defn identity-matrix [n]
  (matrix n #(if (= %1 %2) 1 0)))

(defn transpose [m]
  (apply mapv vector m))

(defn dot [u v]
  (reduce + (map * u v)))

(defn multiply [a b]
  (let [columns (transpose b)]
    (mapv (fn [row] (mapv (partial dot row) columns)) a)))

(defn power [m n]
  (cond
    (zero? n) (identity-matrix (count m))
    (even? n) (let [half (power m (quot n 2))] (multiply half half))
    :else (multiply m (power m (dec n)))))

(defn scale [k row]
  (mapv #(* k %) row))

(defn eliminate [m column]
  (let [pivot (scale (/ 1 (get-in m [column column])) (m column))]
    (vec (map-indexed (fn [i row]
                        (if (= i column)
                          pivot
                          (mapv - row (scale (row column) pivot))))
                      m))))

(defn inverse
  "By Gauss-Jordan elimination, for a matrix that needs no pivoting."
  [m]
  (let [n (count m)]
    (->> (range n)
         (reduce eliminate (mapv into m (identity-matrix n)))
         (mapv #(subvec % n)))))

(defn trace [m]
  (apply + (map-indexed #(nth %2 %1) m)))

(defn markov-chain [n]
  (mapv #(scale (/ 1.0 (apply + %)) %)
        (matrix n #(inc (mod (* (inc %1) (+ 3 %2)) 11)))))

(defn run [size]
  (let [steady (power (markov-chain size) 20)
        walks (power (matrix (quot size 4) #(bigint (mod (+ %1 (* %2 %2)) 3))) 200)
        hilbert (matrix (quot size 3) #(/ 1 (+ %1 %2 1)))
        inverted (inverse hilbert)]
    {:likeliest (apply max (apply map + steady))
     :walks (mod (trace walks) 1000000007)
     :inverse-trace (trace inverted)
     :exact? (= (multiply hilbert inverted) (identity-matrix (count hilbert)))}))

(def default-size 90)

(defn -main [& args]
  (harness/main run default-size args))
