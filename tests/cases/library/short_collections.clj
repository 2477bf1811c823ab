(ns library.short-collections
  "The edges of the short paths through collections: sizes around each limit, and kinds of item.")

(def sizes [0 1 2 3 4 5 7 8 9 16 17 31 32 33 64 65])

(defn- outcome [f]
  (try (f) (catch Exception e (.getSimpleName (class e)))))

(defn- sources [n]
  (let [numbers (vec (range n))
        keywords (map #(keyword (str "k" %)) numbers)
        by-keyword (zipmap keywords numbers)]
    {:list (apply list numbers)
     :set (set numbers)
     :set-with-nil (conj (set numbers) nil)
     :string (apply str (map #(char (+ 48 %)) numbers))
     :wide-string (apply str (map #(char (+ 945 %)) numbers))
     :string-seq (next (apply str \x (map #(char (+ 48 %)) numbers)))
     :subvec (subvec (vec (range 100)) 28 (+ 28 n))
     :typed-subvec (subvec (into (vector-of :long) (range 70)) 1 (inc n))
     :keyword-map by-keyword
     :number-map (zipmap numbers keywords)
     :keys (keys by-keyword)
     :vals (vals by-keyword)
     :consed (cons :a (cons :b (apply list numbers)))
     :arguments (apply (fn [& items] items) numbers)
     :array-list (java.util.ArrayList. ^java.util.Collection numbers)}))

(defn- readings
  "What several consumers make of coll, and the order of their effects."
  [coll]
  (let [log (atom [])
        note (fn [x] (swap! log conj x) x)]
    (doseq [x (map note coll)] (note [:used x]))
    [(vec coll)
     (into [] (keep-indexed #(when (odd? %1) %2) coll))
     (reduce (fn [seen x] (conj seen x)) [] coll)
     (reduce (fn [seen x] (if (= 2 (count seen)) (reduced seen) (conj seen x))) [] coll)
     (first (map note coll))
     (first (filter (comp nil? note) coll))
     (vec (take 3 (map note coll)))
     (vec (for [x coll :while (not= 2 (note x))] x))
     (vec (mapcat list (remove #{1} coll)))
     (count (concat coll (map note coll)))
     @log]))

(defn- walks []
  (doseq [kind (sort (keys (sources 0)))]
    (println kind (map #(hash (pr-str (readings (kind (sources %))))) sizes)))
  (let [text (StringBuilder. "abc")]
    (prn (vec (map (fn [c] (.setCharAt text 2 \z) c) text)))))

(defn- hashes []
  (let [edges [-130 -129 -128 -127 -1 0 1 1023 1024 1025]]
    (prn (map hash edges) (= (map hash edges) (map (comp hash int) edges)))
    (prn (set edges) (map (set edges) (map int edges))))
  (prn (map #(hash (apply (fn [& items] items) (range %))) sizes))
  (prn (map hash [[1 2] (first {1 2}) ['a "b"] [[1 2] nil] (seq (object-array ['a/b 1.5]))]))
  (prn (#{'a 'b/c} (with-meta 'b/c {:x 1})) (get (zipmap '[a b c d e f g h i j] (range)) 'j)))

(defn- vectors []
  (doseq [n [1 32 33 34 64 65 1056 1057 1058 33000]]
    (let [v (with-meta (vec (range n)) {:n n})
          shorter (pop v)]
      (prn (map #(get v %) [-1 0 (dec n) n (int 0) 0N 0.0 :a 4294967296])
           (get v n :none) (peek shorter) (meta shorter) (peek (conj shorter :x)) (peek v)
           (= (range n) (map v (range n)))
           (every? #(= (peek %) (dec (count %))) (take n (iterate pop v))))))
  (prn (outcome #(pop (with-meta [] {:a 1}))))
  (doseq [n (conj sizes 1100)]
    (let [v (vec (range n))
          grown (reduce conj! (transient v) (map str (range 10)))
          changed (reduce #(assoc! %1 (mod (* 7 %2) (+ n 10)) [%2]) grown (range (* 3 n)))
          result (persistent! (conj! (pop! (pop! changed)) :end))]
      (prn n (hash result) (= v (range n))))))

(defn- maps []
  (doseq [n [0 1 4 5 7 8 9]]
    (let [m (into {} (map (fn [i] [(keyword (str "k" i)) i]) (range n)))]
      (prn (into m [[:k0 :again] (first {:z 1}) {:y 2} nil ["s" 3]])
           (merge {} m) (identical? m (conj m nil))
           (let [more (assoc (with-meta m {:a 1}) :new 0)] [more (meta more)])
           (update-vals m inc))))
  (let [finished (doto (transient {}) persistent!)]
    (prn (try (conj! finished [:a 1]) (catch IllegalAccessError _ :finished))))
  (prn (outcome #(into {} [[1 2 3]])))
  (let [log (atom [])
        watched (atom 0)]
    (doseq [k [:a :b "c" 4]]
      (add-watch watched k (fn [k r old new] (remove-watch r :b) (swap! log conj [k old new]))))
    (swap! watched inc)
    (reset! watched 5)
    (prn @log)))

(defn- sorts []
  (doseq [[kind make] [[:longs #(- % 20)]
                       [:ints #(int (- % 20))]
                       [:chars #(char (* 1500 %))]
                       [:mixed #(if (odd? %) (int %) %)]
                       [:pairs #(vector (mod % 3) (str %))]
                       [:ties #(with-meta [(mod % 2) (* 0.0 (- % 20))] {:i %})]
                       [:entries #(first {(str %) {:no :order}})]
                       [:lengths #(vec (range (mod % 4)))]
                       [:empty #(with-meta [] {:i %})]
                       [:nested #(vector [(mod % 3)] (when (odd? %) %))]
                       [:clashing #(vector (mod % 2) (if (< % 20) % :k))]]]
    (println kind
             (for [n sizes
                   :let [items (mapv #(make (mod (* 17 %) 41)) (range n))]]
               (hash (binding [*print-meta* true]
                       (pr-str (map outcome [#(sort items) #(sort (apply list items))
                                             #(sort-by identity items)
                                             #(when (every? number? items) (sort > items))])))))))
  (prn (sort "hello") (sort #{3 1 2}) (sort {:b 1 :a 2}) (meta (sort (with-meta '(2 1) {:a 1}))))
  (prn (compare \a \d) (compare (first {1 2}) [1 3]) (compare (first {1 2}) (subvec [0 1 2] 1))))

(defn -main []
  (walks)
  (hashes)
  (vectors)
  (maps)
  (sorts))
