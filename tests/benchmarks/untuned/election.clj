(ns untuned.election
  "Counts ranked ballots three ways: by instant runoff, by Borda's points and by pairwise duels."
  (:require [bench.harness :as harness]))

(def ^:private candidates ["Abara" "Berg" "Costa" "Dietz" "Endo" "Faure" "Gill"])

(defn- ballots [district]
  (for [[length & draws] (take 400 (partition 8 (iterate #(mod (* % 48271) 2147483647) (+ district 808))))]
    (->> candidates (sort-by (zipmap candidates draws)) (take (+ 3 (mod length 5))) vec)))

(defn- ranking [tally]
  (map key (sort-by (juxt (comp - val) key) tally)))

(defn- runoff [papers]
  (let [tally (frequencies (map first papers))
        order (ranking tally)]
    (if (> (* 2 (tally (first order))) (count papers))
      (first order)
      (recur (keep #(seq (remove #{(last order)} %)) papers)))))

(defn- borda [papers]
  (first (ranking (apply merge-with + (map #(zipmap % (range (count candidates) 0 -1)) papers)))))

(defn- duels [papers]
  (let [wins (frequencies (for [paper papers
                                [winner & losers] (take-while seq (iterate rest paper))
                                loser losers]
                            [winner loser]))]
    (first (ranking (frequencies (for [[[a b] votes] wins :when (> votes (get wins [b a] 0))] a))))))

(defn run [n]
  (into (sorted-map) (frequencies (mapcat (comp (juxt runoff borda duels) ballots) (range n)))))

(defn -main [& args]
  (harness/main run 30 args))
