(ns small.colouring
  "Search over small sets: counts the colourings of a graph, pruning each neighbour's choices."
  (:require [bench.harness :as harness]
            [clojure.set :as set]))

(defn- neighbours [n node]
  (set/select #(< -1 % n) (set (map #(+ node %) [-3 -1 1 2 3]))))

(defn- colourings [graph choices]
  (if (empty? choices)
    1
    (let [[node colours] (apply min-key (comp count val) choices)
          others (dissoc choices node)]
      (reduce + (for [colour colours]
                  (colourings graph
                              (reduce (fn [m other] (if (contains? m other) (update m other disj colour) m))
                                      others
                                      (graph node))))))))

(defn run [n]
  (colourings (zipmap (range n) (map #(neighbours n %) (range n)))
              (zipmap (range n) (repeat #{:red :green :blue :cyan :pink}))))

(defn -main [& args]
  (harness/main run 10 args))
