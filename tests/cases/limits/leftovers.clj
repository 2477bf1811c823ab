(ns limits.leftovers
  "What a program has dropped is collected, also where the runtime keeps a table of it. The test caps
  the heap well below what each part makes.")

(def ^:dynamic *payload* nil)

(def padding (apply str (repeat 1000 \x)))
(defn long-name [i] (str padding i))

(defn names []
  (let [kept [(keyword (long-name -1)) (.intern ^String (long-name -1))]]
    (dotimes [i 60000] (keyword (long-name i)))
    (dotimes [i 60000] (.intern ^String (long-name i)))
    (prn :names (map identical? kept [(keyword (long-name -1)) (.intern ^String (long-name -1))]))))

(defn keys-of-maps []
  (let [maps (mapv #(assoc {:fixed 0} (keyword (str "key-" %)) %) (range 500))]
    (System/gc)
    (dotimes [i 20000] (keyword (str "other-" i)))
    (prn :keys (= (range 500) (map-indexed #((keyword (str "key-" %1)) %2) maps)))))

(defn thread-locals []
  (let [kept (doto (ThreadLocal.) (.set :kept))]
    (dotimes [i 60000]
      (when (zero? (mod i 4000)) (System/gc))
      (.set (ThreadLocal.) (long-name i)))
    (prn :thread-locals (.get kept))))

(defn relay
  "Each step has `start` run the next on another thread, under a binding of its own."
  [start]
  (let [done (promise)]
    ((fn step [i]
       (if (= i 3000)
         (deliver done (count *payload*))
         (binding [*payload* (byte-array 20000)]
           (start #(try (step (inc i)) (catch OutOfMemoryError e (deliver done e)))))))
     0)
    @done))

(defn bindings []
  (let [runner (agent nil)]
    (prn :bindings (relay future-call) (relay #(send runner (fn [_] (%) nil))))))

(defn -main [& _]
  (names)
  (keys-of-maps)
  (thread-locals)
  (bindings)
  (shutdown-agents))
