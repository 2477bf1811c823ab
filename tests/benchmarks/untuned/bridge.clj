(ns untuned.bridge
  "Search over small sets: the quickest way for a party with one torch to cross a bridge two at a time."
  (:require [bench.harness :as harness]
            [clojure.set :as set]))

(def ^:private party #{:ann :bob :cat :dan :eve :fay :gus})

(defn- paces [seed]
  (zipmap (sort party) (map #(inc (mod % 25)) (iterate #(mod (* % 48271) 2147483647) (+ seed 31)))))

(defn- groups [people]
  (set (for [a people b people] (conj #{a} b))))

(defn- moves [pace {:keys [waiting torch]}]
  (for [group (groups (if (= torch :near) waiting (set/difference party waiting)))]
    [(if (= torch :near)
       {:waiting (set/difference waiting group) :torch :far}
       {:waiting (set/union waiting group) :torch :near})
     (apply max (map pace group))]))

(defn- quickest [pace]
  (loop [agenda (sorted-map 0 #{{:waiting party :torch :near}})
         seen #{}]
    (let [[minutes states] (first agenda)
          fresh (remove seen states)]
      (if (some (comp empty? :waiting) fresh)
        [minutes (count seen)]
        (recur (reduce (fn [agenda [state cost]] (update agenda (+ minutes cost) (fnil conj #{}) state))
                       (dissoc agenda minutes)
                       (remove (comp seen first) (mapcat #(moves pace %) fresh)))
               (into seen fresh))))))

(defn run [n]
  (apply mapv + (map (comp quickest paces) (range n))))

(defn -main [& args]
  (harness/main run 30 args))
