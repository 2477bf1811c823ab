(ns limits.contention
  "Threads contend for every kind of reference and cache while another one collects. Each line shows
  invariants that a lost update, a second realisation or a stale cache would break.")

(def width 6)

(defn together
  "Runs (f i) on `width` threads that start at the same moment, and returns the results in order."
  [f]
  (let [go (promise)
        results (mapv (fn [i] (future @go (f i))) (range width))]
    (deliver go true)
    (mapv deref results)))

(defn all-identical? [results] (every? true? (apply map (fn [x & xs] (every? #(identical? x %) xs)) results)))

(defn atoms []
  (let [seen (atom [])
        state (atom 0 :validator #(not (neg? %)))
        _ (add-watch state :log (fn [_ _ before after] (swap! seen conj [before after])))
        befores (together (fn [_] (vec (repeatedly 2000 #(first (swap-vals! state inc))))))
        token (atom nil)
        wins (together (fn [_] (count (filter #(compare-and-set! token (when (pos? %) (keyword (str "t" (dec %))))
                                                                 (keyword (str "t" %)))
                                              (range 2000)))))]
    (prn :atoms @state
         (= (range @state) (sort (apply concat befores)))
         (= (sort @seen) (map (juxt identity inc) (range @state)))
         (reduce + wins))))

(defn refs []
  (let [accounts (vec (repeatedly 5 #(ref 1000)))
        transfers (ref 0)
        committed (agent 0)
        totals (together (fn [t]
                           (into #{} (for [i (range 500)]
                                       (do (dosync (alter (accounts (mod (+ t i) 5)) - i)
                                                   (send committed inc)
                                                   (alter (accounts (mod (* t i) 5)) + i)
                                                   (commute transfers inc))
                                           (dosync (reduce + (map deref accounts))))))))]
    (await committed)
    (prn :refs (set (apply concat totals)) (mapv deref accounts) @transfers @committed))
  (let [pairs (vec (repeatedly 200 #(vector (ref 1) (ref 1))))]
    (together (fn [t] (doseq [pair pairs :let [[mine other] (if (even? t) pair (rseq pair))]]
                        (dosync (when (= 2 (+ @mine (ensure other))) (ref-set mine 0))))))
    (prn :no-write-skew (frequencies (map #(reduce + (map deref %)) pairs)))))

(defn agents []
  (let [inside (atom 0)
        overlaps (atom 0)
        log (agent [])
        echo (agent [])
        record (fn [entries entry]
                 (when (< 1 (swap! inside inc)) (swap! overlaps inc))
                 (send echo conj entry)
                 (swap! inside dec)
                 (conj entries entry))]
    (together (fn [t] (dotimes [i 600] ((if (even? i) send send-off) log record [t i]))))
    (await log)
    (await echo)
    (prn :agents (count @log) @overlaps (= @log @echo)
         (every? #(= (range 600) (map second %)) (vals (group-by first @log))))))

(defn laziness []
  (let [runs (atom 0)
        fresh (fn [i] (swap! runs inc) (str i))
        unchunked (fn step [i] (lazy-seq (lazy-seq (when (< i 4000) (cons (fresh i) (step (inc i)))))))]
    (doseq [[label make] [[:unchunked #(unchunked 0)]
                          [:chunked #(map fresh (range 4000))]
                          [:stacked #(filter some? (mapcat list (map fresh (take 4000 (iterate inc 0)))))]
                          [:transduced #(sequence (map fresh) (range 4000))]]]
      (reset! runs 0)
      (let [items (make)]
        (prn label (all-identical? (together (fn [_] (into [] items)))) @runs)))
    (reset! runs 0)
    (let [delays (mapv (fn [i] (delay (if (odd? i) (fresh i) (throw (Exception. ^String (fresh i)))))) (range 600))
          forced (fn [d] (try @d (catch Exception e e)))]
      (prn :delays (all-identical? (together (fn [_] (mapv forced delays)))) @runs))))

(defn promises []
  (let [waiting (vec (repeatedly 2000 promise))
        results (together (fn [t] (mapv (fn [p] [(some? (deliver p (str t))) @p]) waiting)))]
    (prn :promises (count (filter first (apply concat results))) (all-identical? (map #(map second %) results))))
  (let [runs (atom 0)
        started (mapv (fn [i] (future (swap! runs inc) (str i))) (range 40))]
    (prn :futures (all-identical? (together (fn [_] (mapv deref started)))) @runs)))

(def ^:dynamic *own* :root)
(def ^:redef total 0)

(defn vars []
  (prn :vars
       (together (fn [t] (binding [*own* [t 0]]
                           (dotimes [_ 1000]
                             (alter-var-root #'total inc)
                             (binding [*own* nil] (set! *own* :inner))
                             (set! *own* (update *own* 1 inc)))
                           @(future *own*))))
       total *own*))

(defn monitors []
  (let [locks (vec (repeatedly 100 #(long-array 1)))]
    (together (fn [t] (dotimes [i 5000]
                        (let [^longs cell (locks (mod (* i (inc (* 2 t))) 100))]
                          (locking cell (aset cell 0 (inc (long (locking cell (aget cell 0))))))))))
    (prn :monitors (reduce + (map first locks)))))

(defn interning []
  (let [text #(str "contended-" %)]
    ;; Most of these die at once, so threads also meet names that a collection is removing.
    (prn :names (for [make [keyword #(.intern ^String %)]]
                  (all-identical? (together (fn [_] (into [] (comp (map (comp make text)) (take-nth 10)) (range 10000)))))))
    (prn :shapes (set (together (fn [_] (every? (fn [i]
                                                  (let [[a b] (map #(keyword (text (mod % 97))) [i (inc i)])
                                                        made (assoc {:fixed i} a 1 b 2)]
                                                    (= [i 1 2 [:fixed b]]
                                                       [(:fixed made) (a made) (b made) (keys (dissoc made a))])))
                                                (range 3000))))))))

(defrecord Point [x y])
(defn constant [] {"set" #{1 2 3 4 5 6 7 8 9} "pattern" #"a+" "ratio" 1/3})

(defn shared-values []
  (let [make (fn [i] [(str "s" i) (list i [i]) {:a i :b {:c i}} (zipmap (range 10) (repeat i)) (->Point i #{i})])
        values (mapv make (range 300))]
    (prn :hashes (set (together (fn [_] (= (map hash (apply concat values)) (map hash (mapcat make (range 300)))))))))
  (prn :constants (all-identical? (together (fn [_] (vals (constant))))))
  (let [bases (mapv #(into [] (range %)) (range 200))]
    (prn :shared-tails (set (together (fn [t] (let [grown (mapv #(conj % t t) bases)]
                                                (= grown (map #(concat % [t t]) bases)))))))))

(defprotocol Versioned (version [this]))
(defmulti kind identity)
(defmethod kind :default [_] nil)

(defn dispatch []
  ;; Thread 0 extends, and then says so. From then on no thread may get an older answer.
  (let [published (atom 0)]
    (extend Object Versioned {:version (constantly 0)})
    (prn :protocols
         (set (together (fn [t] (every? (fn [i]
                                          (when (and (zero? t) (zero? (mod i 10)))
                                            (extend Object Versioned {:version (constantly i)})
                                            (reset! published i))
                                          (let [least @published]
                                            (every? #(<= least (version %)) [i "s" :k [] {}])))
                                        (range 2000)))))))
  (prn :multimethods
       (set (together (fn [t] (every? (fn [i]
                                        (let [parent (keyword "parent" (str t "-" i))
                                              child (keyword "child" (str t "-" i))
                                              before (kind child)]
                                          (defmethod kind parent [_] [t i])
                                          (derive child parent)
                                          (= [nil [t i]] [before (kind child)])))
                                      (range 25)))))
       (count (methods kind))))

(defn -main [& _]
  (let [done (promise)
        collector (future (while (nil? (deref done 20 nil)) (System/gc)))]
    (run! #(%) [atoms refs agents laziness promises vars monitors interning shared-values dispatch])
    (deliver done true)
    @collector)
  (shutdown-agents))
