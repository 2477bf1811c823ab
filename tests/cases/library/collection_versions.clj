(ns library.collection-versions
  "Old versions stay as they were while vectors, maps, sorted sets and records change.")

(defrecord Point [x y])

(defn next-seed [seed] (mod (+ (* seed 1103515245) 12345) 2147483648))

(defn history
  "The hashes of every 50th of the versions that step makes, taken after the last is made."
  [start step n]
  (->> (take n (iterate next-seed 1))
       (reductions (fn [coll seed] (step coll (quot seed 256))) start)
       (take-nth 50)
       vec
       (mapv (fn [coll] [(count coll) (hash (vec coll))]))
       hash))

(defn change-vector [v n]
  (let [index (mod (quot n 8) (inc (count v)))
        run (mod (quot n 8) 70)]
    (case (mod n 8)
      (0 1) (reduce conj v (range run))
      2 (into v (range run))
      3 (nth (iterate pop v) (min run (count v)))
      4 (persistent! (assoc! (nth (iterate pop! (transient v)) (min run (count v))) 0 n))
      5 (persistent! (conj! (assoc! (transient v) index n) n))
      (assoc v index n))))

(defn change-map [m n]
  (let [ks (map #(nth ["Aa" "BB" nil (mod (* % n) 700)] (min 3 (mod (+ % n) 23))) (range (mod n 12)))
        other (zipmap ks (iterate inc n))]
    (case (mod (quot n 12) 5)
      0 (merge m other)
      1 (merge-with - m other other)
      2 (persistent! (reduce dissoc! (transient m) ks))
      3 (reduce dissoc m ks)
      (into m other))))

(defn change-sorted [s n]
  (case (mod n 5)
    0 (disj s (first s))
    1 (disj s [(mod n 17) (str (mod n 13))])
    (conj s [(mod n 17) (str (mod n 13))])))

(defn -main []
  (prn (history [] change-vector 600)
       (history (vec (range 32700)) change-vector 150)
       (history (with-meta [] {:a 1}) change-vector 200))
  (prn (history {} change-map 1000) (history (sorted-set) change-sorted 1000))
  (let [v (vec (range 100))
        s (apply sorted-set v)]
    (prn (for [[from to] [[0 1] [5 32] [31 33] [30 100] [96 99]]] (reduce + (subvec v from to))))
    (prn (first s) (take 3 (rest s)) (take 3 (rseq s)) (second (with-meta (seq s) {:a 1}))))
  (let [small (with-meta {'a 1 "b" 2} {:m 1})
        large (with-meta (zipmap (range 20) (range)) {:m 2})]
    (prn (merge small {'a 3 'c 4}) (meta (merge small {'c 4})) (merge small (zipmap (range 7) "abcdefg")))
    (prn (identical? small (merge small {'a 1})) (identical? large (merge large {1 1 2 2})))
    (prn (meta (merge-with + large large)) (merge-with + nil small {'a 5}) (merge-with + [1 2] {1 5})))
  (let [plain (->Point 1 2)
        _ (hash plain)
        marked (with-meta (assoc plain :z 3) {:m 1})
        _ (hash marked)
        moved (assoc marked :x 5)]
    (prn moved (meta moved) (meta (dissoc moved :z)) (meta (with-meta marked nil)))
    (prn (map hash [plain marked moved (dissoc marked :z) (assoc plain :y 7)]))))
