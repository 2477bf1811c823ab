(ns library.collection-edits
  "Edits that copy nodes or fields, each of which must leave the old version as it was.")

(defrecord Point [x ^double y z])

(defn- attempt [f]
  (try (f) (catch Exception e (class e))))

(defn- updated-values []
  (doseq [m [nil {} (hash-map) {:a 1 :b 2} (with-meta {:a 1} {:m 1}) {"a" 1} (sorted-map 2 1 1 2) [5 6]
             (->Point 1 2.0 3) (zipmap (map #(keyword (str "k" %)) (range 12)) (range))
             (with-meta (zipmap (list* nil "Aa" "BB" (range 40)) (range)) {:m 2})]]
    (let [seen (atom [])
          updated (update-vals m #(do (swap! seen conj %) (inc %)))]
      (prn (class updated) (meta updated) updated @seen (hash updated) (hash m)))))

(defn- several-keys []
  (let [p (->Point 1 2.0 3)]
    (hash p)
    (doseq [q [(assoc p :x 1 :z 4) (assoc p :x 5 :y 6 :z 7) (assoc p :w 0 :x 8 :w 9)
               (apply assoc p :z 0 [:x 0]) (assoc (with-meta p {:m 1}) :x 2 :z nil)]]
      (prn q (meta q) (hash q) p))
    (prn (attempt #(assoc p :x 1 :y "no")) (attempt #(assoc p :x 1 :z)) p)))

(defn- sorted-strings []
  (let [words ["" "\u0000" "a" "a\u0000" "ab" "abcdefgh" "abcdefghi" "abcdefgi" "ÿ" "aÿ" "aā" "ā" "Z" nil]
        s (into (sorted-set) words)]
    (prn (map #(map int %) s) (every? #(contains? s %) words) (contains? s "abcdefghj"))
    (prn (count (subseq s > "abcdefgh")) (count (reduce disj s (take 9 words))))
    (prn (attempt #(conj s :a)) (attempt #(s 1)) (sorted-set-by #(compare %2 %1) "a" "c" "b"))))

(defn- versions []
  (doseq [n [33 64 65 1056 1057 1100]]
    (let [all (reductions #(assoc %1 (mod (* 37 %2) n) (- %2)) (vec (range n)) (range 50))]
      (prn n (hash all) (hash (map #(persistent! (conj! (pop! (assoc! (transient %) 1 :t)) :u)) all)))))
  (doseq [start [{} #{}]]
    (let [ks (list* "Aa" "BB" (range 200))
          grown (reductions #(conj %1 (if (map? %1) [%2 %2] %2)) start ks)
          shrunk (reductions (if (map? start) dissoc disj) (last grown) ks)]
      (prn (hash (map seq grown)) (hash (map seq shrunk)) (map #(get (last grown) %) [7 7N (int 7) 7.0 "BB" "C#"])))))

(defn -main []
  (updated-values)
  (several-keys)
  (sorted-strings)
  (versions))
