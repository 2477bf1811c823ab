(ns puzzles.cards
  "Parses hands of cards, ranks them with and without jokers, and adds up the winnings."
  (:require [bench.harness :as harness]
            [clojure.string :as str]))

(def ^:private faces "23456789TJQKA")

(defn- input [n]
  (->> (iterate #(mod (* % 48271) 2147483647) 99)
       (partition 6)
       (take n)
       (map (fn [[bid & cards]] (str (apply str (map #(nth faces (mod % 13)) cards)) " " (mod bid 1000))))
       (str/join "\n")))

(defn- parse [line]
  (let [[hand bid] (str/split line #" ")]
    {:hand hand :bid (parse-long bid)}))

(defn- shape [hand joker]
  (let [counts (frequencies hand)
        [most & others] (sort > (vals (dissoc counts joker)))]
    [(+ (or most 0) (get counts joker 0)) (or (first others) 0)]))

(defn- strength [hand joker]
  (into (shape hand joker)
        (map #(if (= % joker) -1 (str/index-of faces %)) hand)))

(defn- winnings [games joker]
  (->> games
       (map #(assoc % :strength (strength (:hand %) joker)))
       (sort-by :strength)
       (map-indexed (fn [i game] (* (inc i) (:bid game))))
       (reduce +)))

(defn run [n]
  (let [games (map parse (str/split-lines (input n)))]
    [(winnings games nil) (winnings games \J)]))

(defn -main [& args]
  (harness/main run 14000 args))
