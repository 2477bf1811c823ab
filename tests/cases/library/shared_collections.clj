(ns library.shared-collections
  "Threads that share a lazy seq, a vector's tail and new map shapes.")

(defn in-threads [f] (mapv deref (mapv #(future (f %)) (range 4))))

(defn -main [& _]
  (let [calls (atom 0)
        numbers (fn numbers [n] (lazy-seq (swap! calls inc) (when (< n 20000) (cons n (numbers (inc n))))))
        shared (numbers 0)]
    (prn (in-threads (fn [_] (reduce + shared))) @calls))
  (let [calls (atom 0)
        slow (lazy-seq (swap! calls inc) (Thread/sleep 30) [:done])]
    (prn (in-threads (fn [_] (first slow))) @calls))
  (let [bases (mapv #(vec (range %)) (range 33 600))]
    (prn (in-threads (fn [id] (distinct (map peek (mapv #(conj % id) bases)))))))
  (prn (in-threads (fn [id] (reduce + (for [n (range 500) :let [k (keyword (str "k" n))]] (k (assoc {:id id} k n)))))))
  (shutdown-agents))
