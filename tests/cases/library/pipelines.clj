(ns library.pipelines
  "A fused pipeline runs its functions when, and in the order that, its lazy seqs would.")

(def log (atom []))
(defn noting [tag f] (fn [& args] (swap! log conj [tag (last args)]) (apply f args)))
(defn counted [n] (lazy-seq (swap! log conj [:cell n]) (cons n (counted (inc n)))))

(defmacro check [label expr]
  `(doseq [[source# make#] sources]
     (reset! log [])
     (let [~'xs (make#)
           result# (try ~expr (catch Exception e# (str (class e#))))]
       (println ~label source# (hash result#) (count @log) (hash @log)))))

(def sources
  [[:nil (constantly nil)] [:one #(list 1)] [:two #(vector 1 2)] [:small #(vec (range 7))]
   [:vector #(vec (range 70))] [:range #(range 3 80)] [:list #(apply list (range 40))]
   [:lazy #(take 45 (counted 0))] [:mixed #(concat '(1 2) (range 40) (take 3 (counted 9)))]
   [:values #(vals (map (fn [n] (first {n n})) (take 6 (counted 0))))] [:array #(long-array (range 9))]
   [:set #(into (sorted-set) (range 35))] [:number (constantly 5)]])

(defn sum [acc x] (swap! log conj [:sum x]) (+ acc x))
(defn sum-to-90 [acc x] (if (> acc 90) (reduced acc) (sum acc x)))

(defn -main [& _]
  (check "map filter" (reduce sum 0 (filter (noting :p odd?) (map (noting :f inc) xs))))
  (check "remove keep" (reduce sum-to-90 0 (keep (noting :k #(when (pos? %) %)) (remove (noting :r even?) xs))))
  (check "indexed" (into [] (keep-indexed (noting :k #(when (odd? %1) %2)) (map-indexed (noting :m +) xs))))
  (check "no initial value" (reduce + (map (noting :f inc) xs)))
  (check "take" (mapv (noting :g dec) (map (noting :f inc) (take 33 (map (noting :e inc) xs)))))
  (check "take none" (set (take 0 (map (noting :f inc) xs))))
  (check "take-while" (frequencies (take-while (noting :w #(< % 35)) (filter (noting :p odd?) xs))))
  (check "mapcat" (reduce sum-to-90 0 (map (noting :g inc) (mapcat (noting :f #(range (mod % 4))) xs))))
  (check "mapcat of lazy" (transduce (take 9) + (mapcat (noting :f #(take (mod % 3) (counted %))) xs)))
  (check "mapcat of vectors" (into () (filter (noting :p odd?) (mapcat (noting :f #(vector % 1)) (take 5 xs)))))
  (check "mapcat unread" (run! prn (take 0 (mapcat (noting :f list) xs))))
  (check "failure" (reduce sum 0 (map (noting :f #(quot 9 (- % 5))) xs)))
  (check "two consumers" (let [s (map (noting :f inc) xs)] (+ (reduce sum 0 s) (reduce sum 0 s))))
  (check "in a loop" (let [s (map (noting :f inc) xs)] (dotimes [_ 2] (reduce sum 0 s)))))
