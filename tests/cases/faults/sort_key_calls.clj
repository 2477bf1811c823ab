(ns faults.sort-key-calls
  "A key function with effects, and a comparator, are called on the JVM's pairs in the JVM's order.")

(defn numbers [size limit]
  (->> (iterate #(mod (+ 12345 (* % 1103515245)) 2147483648) size)
       (map #(mod (quot % 65536) limit))
       (take size)
       vec))

(defn traced
  "A hash of what sort gives, and of the arguments that it passes to f."
  [sort f]
  (let [seen (volatile! [])
        result (try (hash (vec (sort (fn [& arguments] (vswap! seen conj (vec arguments)) (apply f arguments)))))
                    (catch IllegalArgumentException e (ex-message e)))]
    [result (count @seen) (hash @seen)]))

(defn -main []
  (doseq [size [31 32 65 400]
          items [(numbers size 1000)
                 (numbers size 4)
                 (vec (mapcat sort (partition-all 90 (numbers size 1000))))
                 (vec (concat (range size 0 -2) (range 0 size 3) (numbers 9 size)))]]
    (println size
             (traced #(sort-by % items) -)
             (traced #(sort % items) <=)
             (traced #(sort % items) (fn [a b] (- (mod (* 7 (+ a (* 2 b))) 3) 1)))
             (try (hash (map str (sort (map #(if (zero? (mod % 29)) ##NaN (double %)) items))))
                  (catch IllegalArgumentException _ :refused))))
  (let [realized (atom [])]
    (dorun (sort-by first (for [n (numbers 40 100)] (lazy-seq (swap! realized conj n) [n]))))
    (println (take 6 @realized)))
  (println (map :n (take 5 (sort-by :n > (for [n (numbers 50 100)] {:n n}))))))
