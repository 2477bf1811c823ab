(ns puzzles.sand
  "Drops grains of sand into caves of ledges until their openings are blocked."
  (:require [bench.harness :as harness]))

(def ^:private opening [0 0])
(def ^:private floor 28)

(defn- ledges [seed]
  (set (for [i (range 12)
             :let [x (- (mod (* (+ i seed) 17) 41) 20)
                   y (+ 5 (mod (* (+ i seed) 7) 21))]
             dx (range 5)]
         [(+ x dx) y])))

(defn- fall [blocked [x y]]
  (when (< (inc y) floor)
    (->> [[x (inc y)] [(dec x) (inc y)] [(inc x) (inc y)]]
         (remove blocked)
         first)))

(defn- resting-place [blocked]
  (->> opening
       (iterate (partial fall blocked))
       (take-while some?)
       last))

(defn- grains [rock]
  (loop [blocked rock]
    (if (blocked opening)
      (- (count blocked) (count rock))
      (recur (conj blocked (resting-place blocked))))))

(defn run [n]
  (reduce + (map (comp grains ledges) (range n))))

(defn -main [& args]
  (harness/main run 20 args))
