(ns puzzles.red-black
  "A persistent tree of records: a red-black tree used as a table of counts."
  (:require [bench.harness :as harness]))

(defrecord Node [colour left key value right])

(defn- red? [node]
  (= :red (:colour node)))

(defn- rebuild [a x b y c z d]
  (assoc y :colour :red
           :left (assoc x :colour :black :left a :right b)
           :right (assoc z :colour :black :left c :right d)))

(defn- balance [{l :left r :right :as node}]
  (let [{ll :left lr :right} l
        {rl :left rr :right} r]
    (cond (red? node) node
          (and (red? l) (red? ll)) (rebuild (:left ll) ll (:right ll) l lr node r)
          (and (red? l) (red? lr)) (rebuild ll l (:left lr) lr (:right lr) node r)
          (and (red? r) (red? rl)) (rebuild l node (:left rl) rl (:right rl) r rr)
          (and (red? r) (red? rr)) (rebuild l node rl r (:left rr) rr (:right rr))
          :else node)))

(defn- tally [tree k]
  (letfn [(insert [node]
            (cond (nil? node) (->Node :red nil k 1 nil)
                  (< k (:key node)) (balance (update node :left insert))
                  (> k (:key node)) (balance (update node :right insert))
                  :else (update node :value inc)))]
    (assoc (insert tree) :colour :black)))

(defn- lookup [node k]
  (cond (nil? node) 0
        (< k (:key node)) (recur (:left node) k)
        (> k (:key node)) (recur (:right node) k)
        :else (:value node)))

(defn- height [node]
  (if node (inc (max (height (:left node)) (height (:right node)))) 0))

(defn run [n]
  (let [ks (take n (map #(mod % 20011) (iterate #(mod (* % 48271) 2147483647) 1)))
        tree (reduce tally nil ks)]
    [(height tree) (reduce + (map #(lookup tree (inc %)) ks))]))

(defn -main [& args]
  (harness/main run 35000 args))
