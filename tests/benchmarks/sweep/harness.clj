(ns sweep.harness
  "Times many small everyday operations. Prints a row for each: its name, the
  hash of its result, and its best time in microseconds. Arguments, if any,
  are the names to run.")

(def latest-result (atom nil))

(defn- batch-ns [f calls]
  (let [start (System/nanoTime)]
    (dotimes [_ calls] (reset! latest-result (f)))
    (- (System/nanoTime) start)))

(defn- best-us
  "Warms up for 0.35 s, then gives the best of five batches of about 30 ms."
  [f]
  (let [start (System/nanoTime)
        warm-calls (loop [calls 1]
                     (batch-ns f 1)
                     (if (< (- (System/nanoTime) start) 350000000) (recur (inc calls)) calls))
        calls (max 1 (quot warm-calls 10))]
    (/ (reduce min (repeatedly 5 #(batch-ns f calls))) 1000.0 calls)))

(defmacro operations
  "Pairs of a name and an expression, as [name thunk]."
  [& pairs]
  (mapv (fn [[id expr]] [(name id) `(fn [] ~expr)]) (partition 2 pairs)))

(defn main [operations names]
  (when-let [unknown (seq (remove (set (map first operations)) names))]
    (throw (IllegalArgumentException. (str "The sweep has no row named " (first unknown)))))
  (doseq [[id f] operations
          :when (or (empty? names) (some #{id} names))]
    (println id (hash (f)) (format "%.2f" (best-us f)))
    (flush))
  (shutdown-agents))
