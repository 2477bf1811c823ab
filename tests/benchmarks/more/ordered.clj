(ns more.ordered
  "Fills, edits and reads the maps and sets of flatland/ordered."
  (:require [bench.harness :as harness]
            [flatland.ordered.map :refer [ordered-map]]
            [flatland.ordered.set :refer [ordered-set]]))

(defn- round [seed]
  (let [names (map #(str "k" (mod (* % seed) 101)) (range 60))
        columns (reduce (fn [m k] (update m k (fnil inc 0))) (ordered-map) names)
        kept (apply dissoc columns (take 10 names))
        seen (into (ordered-set) (keys kept))]
    (+ (reduce + (vals kept)) (count (filter seen names)) (count (first seen)))))

(defn run [n]
  (reduce + (map round (range n))))

(defn -main [& args]
  (harness/main run 6000 args))
