(ns untuned.seams
  "Tables of vectors: narrows pictures by removing their seams of least energy."
  (:require [bench.harness :as harness]))

(defn- picture [seed]
  (->> (iterate #(mod (* % 48271) 2147483647) (+ seed 99))
       (map #(mod % 256))
       (partition 40)
       (take 30)
       (mapv vec)))

(defn- energies [image]
  (vec (for [y (range (count image))]
         (vec (for [x (range (count (first image)))
                    :let [here (get-in image [y x])]]
                (+ (abs (- here (get-in image [y (inc x)] here)))
                   (abs (- here (get-in image [(inc y) x] here)))))))))

(defn- near [row x]
  (range (max 0 (dec x)) (min (count row) (+ x 2))))

(defn- costs [table]
  (reductions (fn [above row]
                (vec (map-indexed (fn [x e] (+ e (apply min (map above (near above x))))) row)))
              table))

(defn- seam [table]
  (let [[bottom & others] (reverse (costs table))]
    (reduce (fn [path row] (conj path (apply min-key row (near row (first path)))))
            (list (apply min-key bottom (range (count bottom))))
            others)))

(defn- carve [image]
  (mapv (fn [row x] (into (subvec row 0 x) (subvec row (inc x)))) image (seam (energies image))))

(defn run [n]
  (reduce + (for [seed (range n)
                  row (nth (iterate carve (picture seed)) 8)]
              (reduce + (map * row (range))))))

(defn -main [& args]
  (harness/main run 18 args))
