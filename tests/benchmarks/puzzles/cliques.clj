(ns puzzles.cliques
  "Search over small sets: the maximal cliques of a network, by Bron and Kerbosch, and a greedy cover by them."
  (:require [bench.harness :as harness]
            [clojure.set :as set]))

(defn- network [seed]
  (let [pairs (for [a (range 28) b (range a)] [a b])
        rolls (rest (iterate #(mod (* % 48271) 2147483647) (inc seed)))]
    (reduce (fn [links [[a b] roll]]
              (if (< (mod roll 100) 50)
                (-> links (update a conj b) (update b conj a))
                links))
            (zipmap (range 28) (repeat #{}))
            (map vector pairs rolls))))

(defn- cliques [links chosen candidates excluded]
  (if (and (empty? candidates) (empty? excluded))
    [chosen]
    (let [pivot (apply max-key (comp count links) (concat candidates excluded))]
      (loop [[v & more] (seq (set/difference candidates (links pivot)))
             candidates candidates
             excluded excluded
             found []]
        (if v
          (recur more (disj candidates v) (conj excluded v)
                 (into found (cliques links (conj chosen v)
                                      (set/intersection candidates (links v))
                                      (set/intersection excluded (links v)))))
          found)))))

(defn- cover-size [nodes groups]
  (loop [left nodes used 0]
    (if (empty? left)
      used
      (recur (set/difference left (apply max-key #(count (filter left %)) groups)) (inc used)))))

(defn run [n]
  (reduce + (for [seed (range n)
                  :let [links (network seed)
                        nodes (set (keys links))
                        groups (sort-by (comp vec sort) (cliques links #{} nodes #{}))]]
              (+ (reduce + (map count groups)) (cover-size nodes groups)))))

(defn -main [& args]
  (harness/main run 60 args))
