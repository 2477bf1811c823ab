;; A java.util.HashMap iterates in the JVM's order even when its buckets are crowded enough to become trees.
(ns faults.colliding-keys
  (:import (java.util HashMap HashSet Random)))

(defn packed [x y] (bit-or (bit-shift-left x 32) y))

(defn churn
  "A digest of the orders that a map has while random calls change it."
  [^Random random make-key]
  (let [m (HashMap.)]
    (loop [step 0 digest 0]
      (if (< step 1500)
        (let [k (make-key (.nextInt random 300))
              emptying (< 700 step 1300)]
          (case (.nextInt random 6)
            (0 1) (if emptying (.remove m k) (.put m k step))
            2 (.remove (.keySet m) k)
            3 (if emptying (.computeIfPresent m k (fn [_ _] nil)) (.merge m k 1 +))
            4 (when-not emptying (.computeIfAbsent m k (constantly 0)))
            5 (when (zero? (mod step 20)) (.removeIf (.values m) #(zero? (mod % 3)))))
          (recur (inc step) (if (zero? (mod step 25)) (hash [digest (vec (keys m)) (get m k)]) digest)))
        [(.size m) digest]))))

(defn -main []
  (prn (HashSet. ^java.util.Collection (mapv #(packed % %) (range 20))))
  (let [random (Random. 1)]
    (doseq [make-key [#(packed % %) #(packed % (bit-xor % (mod % 3))) #(* 64 %) #(* 1024 (- % 150)) double
                      (fn [n] (apply str (map #(if (bit-test n %) "Aa" "BB") (range 9))))]]
      (prn (churn random make-key))))
  (let [m (HashMap.) grid (for [x (range 20)] [x (* 31 (- 20 x))])]
    (doseq [k grid] (.put m k k))
    (doseq [k (take-nth 2 grid)] (.remove m k))
    (prn (= m (zipmap (take-nth 2 (rest grid)) (take-nth 2 (rest grid)))) (count (filter #(.containsKey m %) grid)))))
