(ns further.specter
  "Queries and transforms the nested accounts of a bank, with specter."
  (:require [bench.harness :as harness]
            [com.rpl.specter :as s]))

(def ^:private bank
  {:funds 100000
   :people (vec (for [i (range 20)]
                  {:name (str "person-" i)
                   :age (+ 18 (mod (* i 7) 60))
                   :accounts {:cheque (* i 10) :savings (* i 35)}
                   :history [i [(inc i) [(* 2 i)]] 3]}))})

(def ^:private LEAVES
  (s/recursive-path [] p (s/if-path vector? [s/ALL p] s/STAY)))

(defn- month [bank i]
  (->> bank
       (s/transform [:people s/ALL #(< (:age %) 40) :accounts s/MAP-VALS] inc)
       (s/transform [:people s/ALL (s/collect-one :age) :accounts :savings] #(mod (+ %1 %2) 1000))
       (s/transform [:people (s/srange 2 6)] reverse)
       (s/transform [:people s/ALL :history LEAVES odd?] #(mod (+ % i) 101))
       (s/setval [:people (s/nthpath (mod i 20)) :visited] i)))

(defn- audit [bank]
  (+ (reduce + (s/select [:people s/ALL :accounts s/MAP-VALS even?] bank))
     (reduce + (s/select [:people s/ALL :history LEAVES] bank))
     (count (s/select [:people s/ALL (s/must :visited)] bank))
     (s/select-one [:people s/LAST :age] bank)))

(defn run [n]
  (reduce + (map audit (reductions month bank (range n)))))

(defn -main [& args]
  (harness/main run 3000 args))
