(ns library.keyword-maps
  "Maps of keywords as they grow, shrink and merge across the sizes at which their storage changes,
  and the operations that work on many keys at once. An argument is the number of random steps."
  (:require [clojure.set :as set]
            [clojure.walk :as walk]))

(defn lottery
  "A function that gives a number below its argument, the same ones in each run."
  [seed]
  (let [state (atom seed)]
    (fn [limit] (mod (quot (swap! state #(mod (+ (* % 1103515245) 12345) 2147483648)) 64) limit))))

(def keywords (mapv #(keyword (str "k" %)) (range 44)))
(def colliding [:AaAa/x :AaBB/x :BBAa/x :BBBB/x])
(def odd-keys (into colliding [nil "k1" 'k2 7 [:k3]]))
(def wide (zipmap (take 12 keywords) (range)))

(defrecord Point [k0 k1 k2])

(defn attempt [f]
  (try (f) (catch Throwable e (class e))))

(defn describe [m]
  (pr-str m (class m) (meta m) (count m) (hash m) (.hashCode ^Object m) (keys m) (vals m)
          (reduce-kv conj [] m) (counted? (seq m)) (instance? clojure.lang.IDrop m) (drop 2 m)
          (class (empty m)) (meta (empty m)) (class (transient m))
          (:k0 m) (:k5 m :none) (m :k9) (find m :k3) (contains? m "k1") (get m nil :none)))

(defn random-change [draw maps]
  (let [m (maps (draw (count maps)))
        other (maps (draw (count maps)))
        spread (inc (draw (count keywords)))
        a-key #(if (zero? (draw 80)) (odd-keys (draw (count odd-keys))) (keywords (draw spread)))
        a-value #(keywords (draw 3))
        some-keys #(vec (repeatedly (draw %) a-key))
        pairs #(doall (mapcat (fn [k] [k (a-value)]) (some-keys %)))]
    [m (case (int (draw 20))
         0 (assoc m (a-key) (a-value))
         1 (apply assoc m (a-key) (a-value) (pairs 6))
         2 (apply dissoc m (some-keys 6))
         3 (apply dissoc m (take (draw 30) (keys m)))
         4 (merge m other)
         5 (merge {} m nil other)
         6 (into m other)
         7 (into {} m)
         8 (with-meta m (when (pos? (draw 3)) {:at (draw 3)}))
         9 (vary-meta m assoc :seen (draw 3))
         10 (select-keys m (some-keys 32))
         11 (apply hash-map (pairs 60))
         12 (apply array-map (pairs 14))
         13 (zipmap (some-keys 70) (repeatedly 70 a-value))
         14 (persistent! (reduce dissoc! (reduce conj! (transient m) other) (some-keys 3)))
         15 (merge-with (fn [_ later] later) m other)
         16 (update-vals m {:k0 :k1, :k1 :k2, :k2 :k0})
         17 (into (empty m) (map->Point (select-keys m (some-keys 5))))
         18 (walk/keywordize-keys (walk/postwalk identity m))
         19 (conj m [(a-key) (a-value)] (first other)))]))

(defn random-maps [steps]
  (let [draw (lottery steps)]
    (loop [step 1 maps (vec (repeat 8 {})) digest 0]
      (when (<= step steps)
        (let [[before after] (random-change draw maps)
              facts [digest (describe before) (describe after) (mapv #(= after %) maps)]]
          (when (zero? (mod step 50)) (println step (count after) (hash facts)))
          (recur (inc step) (assoc maps (draw 8) after) (hash facts)))))))

(defn random-sets [steps]
  (let [draw (lottery 2)
        items (into odd-keys (range 60))
        a-set #(with-meta (set (repeatedly (draw 70) (fn [] (items (draw (count items))))))
                 {:n (draw 9)})]
    (dotimes [_ steps]
      (let [a (a-set), b (a-set), asked (atom [])
            results [(set/union a b) (set/difference a b) (set/intersection a b)
                     (set/select #(do (swap! asked conj %) (pos? (draw 3))) a)]]
        (println (hash (pr-str results (map meta results) (map hash results) (map count results)
                               (map #(filter % items) results) @asked a b)))))))

(defn edges []
  (let [tagged (with-meta wide {:tag 1})]
    (prn wide (class (seq (hash-map :a 1))) (meta (dissoc tagged :k0)) (meta (assoc tagged 1 2)))
    (prn (identical? wide (assoc wide :k0 (:k0 wide))) (identical? wide (dissoc wide :other))
         (identical? wide (merge wide (select-keys wide [:k1 :k2]))))
    (prn (assoc wide :k0 (:k0 wide) :k1 :a :k2 :b :k1 :c) wide (attempt #(assoc wide :k0 1 :k1)))
    (prn (class (dissoc (hash-map :a 1) :a)) (class (select-keys wide [:k1])) (= tagged wide))
    (prn (map->Point wide) (meta (map->Point (with-meta {:k0 1} {:tag 1}))))
    (prn (let [k (identity :k1)] (attempt (fn [] {:k0 0 :k1 1 :k2 2 :k3 3 :k4 4 :k5 5 :k6 6 :k7 7 k 8}))))
    (prn (let [realised (atom false)] (get wide (lazy-seq (reset! realised true) nil)) @realised))
    (prn (wide (reify
                 clojure.lang.IHashEq (hasheq [_] (hash :k4))
                 Object (equals [_ other] (= other :k4))))))
  (let [t (transient wide)]
    (doseq [k keywords] (assoc! t k k))
    (prn (count t) (t :k43) (find t :k2) (count (persistent! t)) (attempt #(t :k0)) (count wide)))
  (let [s (set colliding)]
    (prn (identical? s (set/union s #{:AaAa/x})) (identical? s (set/select some? s))
         (set/difference s #{(first s)})))
  (let [v (with-meta [1 2 3] {:tag 1})]
    (prn (conj v 4) (conj v 5) (conj (pop v) 6) (assoc v 0 7) (into v (range 40)) (meta (pop v)) v))
  (let [q (into (with-meta clojure.lang.PersistentQueue/EMPTY {:tag 1}) (range 70))]
    (prn (map (comp vec #(take 3 %) #(conj % :end)) (take 8 (iterate #(nth (iterate pop %) 10) q)))
         (meta (pop q)) (peek (nth (iterate pop q) 75)))
    (prn (mapv #(drop 68 %) [(conj q :a) (conj q :b :c) (pop (conj q :d)) q]))))

(defn keyed-by-data
  "Makes more kinds of map than any program has, on several threads, and then uses ordinary ones."
  []
  (let [kinds (fn [seed]
                (let [draw (lottery seed)]
                  (hash (mapv (fn [_] (keys (frequencies (repeatedly 30 #(keywords (draw 44))))))
                              (range 400)))))]
    (prn (mapv deref (mapv #(future (kinds %)) (range 5))))))

(defn -main [& [steps]]
  (let [steps (if steps (parse-long steps) 200)]
    (edges)
    (random-sets (quot steps 20))
    (random-maps steps)
    (keyed-by-data)
    (random-maps (+ steps 100))
    (shutdown-agents)))
