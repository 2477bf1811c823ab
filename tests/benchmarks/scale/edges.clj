(ns scale.edges
  "Patterns that are hard on a collector that cannot move, or on threads. The argument names one. It
  prints a time, and the caller measures its memory.")

(defn- best-ms [work]
  (reduce min (for [_ (range 7)]
                (let [start (System/nanoTime)]
                  (work)
                  (/ (- (System/nanoTime) start) 1e6)))))

(defn- growing-buffer
  "One live buffer, which is copied into a longer one until it has 95 MB."
  []
  (alength ^bytes (reduce (fn [^bytes buffer mb] (java.util.Arrays/copyOf buffer (int (* mb 1000000))))
                          (byte-array 0)
                          (range 1 96))))

(defn- sparse-survivors
  "Keeps one array in 100, and about 16 MB in all, from batches whose arrays change in size."
  []
  (count (into []
               (mapcat (fn [length]
                         (let [batch (mapv (fn [_] (long-array length)) (range (quot 1650000 length)))]
                           (into [] (take-nth 100) batch))))
               (range 8 128))))

(defn- idle-threads
  "Starts `n` futures at once. Their threads stay in the pool."
  [n]
  (let [go (promise)
        waiting (mapv (fn [_] (future @go)) (range n))]
    (deliver go true)
    (run! deref waiting)))

(defn- hand-over-builders []
  (let [builders (mapv #(StringBuilder. (str "line " %)) (range 5000))]
    @(future (transduce (map #(count (str %))) + builders))))

(defn- run-futures []
  (dotimes [_ 200]
    (run! deref (mapv (fn [i] (future (count (mapv str (range i (+ i 200)))))) (range 10)))))

(defn- send-to-agent []
  (let [counter (agent 0)]
    (dotimes [_ 2000] (send counter inc))
    (await counter)))

(def ^:private patterns
  {"growing_buffer" #(best-ms growing-buffer)
   "sparse_survivors" #(best-ms sparse-survivors)
   "handed_builders" #(do (idle-threads 64) (best-ms hand-over-builders))
   "futures" #(best-ms run-futures)
   "futures_after_burst" #(do (idle-threads 3000) (best-ms run-futures))
   "agent_sends" #(do (dotimes [_ 200] (send-to-agent)) (best-ms send-to-agent))})

(defn -main [pattern]
  (let [ms ((patterns pattern))]
    (binding [*out* *err*] (println "best-ms" ms)))
  (shutdown-agents))
