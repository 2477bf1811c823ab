(ns puzzles.floyd
  "Tables of vectors: all shortest paths by Floyd and Warshall, and the cheapest order to multiply matrices."
  (:require [bench.harness :as harness]))

(def ^:private size 24)
(def ^:private far 1000000)

(defn- distances [seed]
  (vec (for [i (range size)]
         (vec (for [j (range size)]
                (cond (= i j) 0
                      (zero? (mod (+ seed (* i 3) (* j j)) 4)) (inc (mod (* (+ i seed) (+ j 5)) 37))
                      :else far))))))

(defn- shortest-paths [table]
  (reduce (fn [d [k i j]]
            (let [through (+ (get-in d [i k]) (get-in d [k j]))]
              (if (< through (get-in d [i j]))
                (assoc-in d [i j] through)
                d)))
          table
          (for [k (range size) i (range size) j (range size)] [k i j])))

(defn- chain-cost [dims]
  (let [n (dec (count dims))
        cheapest (fn [table i j]
                   (apply min (for [k (range i j)]
                                (+ ((table i) k) ((table (inc k)) j) (* (dims i) (dims (inc k)) (dims (inc j)))))))
        table (reduce (fn [table [i j]] (assoc-in table [i j] (cheapest table i j)))
                      (vec (repeat n (vec (repeat n 0))))
                      (for [span (range 1 n) i (range (- n span))] [i (+ i span)]))]
    (peek (first table))))

(defn run [n]
  (reduce + (for [seed (range n)]
              (+ (reduce + (filter #(< % far) (apply concat (shortest-paths (distances seed)))))
                 (chain-cost (mapv #(+ 2 (mod (* (+ % seed) 17) 29)) (range 40)))))))

(defn -main [& args]
  (harness/main run 30 args))
