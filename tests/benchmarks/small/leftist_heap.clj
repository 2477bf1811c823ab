(ns small.leftist-heap
  "Persistent trees of records: a leftist heap, and a trie of words."
  (:require [bench.harness :as harness]))

(defrecord Heap [rank item left right])
(defrecord Trie [total children])

(defn- meld [a b]
  (cond (nil? a) b
        (nil? b) a
        (> (:item a) (:item b)) (recur b a)
        :else (let [left (:left a)
                    right (meld (:right a) b)
                    [high low] (if (>= (:rank left 0) (:rank right)) [left right] [right left])]
                (assoc a :rank (inc (:rank low 0)) :left high :right low))))

(defn- drain [heap]
  (lazy-seq (when heap (cons (:item heap) (drain (meld (:left heap) (:right heap)))))))

(defn- add-word [trie [letter & more]]
  (let [trie (update (or trie (->Trie 0 {})) :total inc)]
    (if letter (update-in trie [:children letter] add-word more) trie)))

(defn run [n]
  (let [numbers (map #(mod (* % 7919) 100003) (range n))
        sorted (drain (reduce #(meld %1 (->Heap 1 %2 nil nil)) nil numbers))]
    [(nth sorted (quot n 2))
     (get-in (reduce add-word nil (map str numbers)) [:children \4 :children \2 :total])]))

(defn -main [& args]
  (harness/main run 100000 args))
