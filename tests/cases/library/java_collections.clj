(ns library.java-collections
  "The java.util collections, and Clojure's collections through Java's interfaces."
  (:import [java.util ArrayDeque ArrayList Arrays Collections HashMap HashSet LinkedHashMap
            LinkedList List Map PriorityQueue]))

(defn show [label & xs] (println (str label ":") (apply pr-str xs)))
(defmacro thrown [& body] `(try ~@body (catch Throwable e# (symbol (.getSimpleName (class e#))))))

(defn lists []
  (let [xs (ArrayList. [3 1 2])]
    (.add xs 5)
    (.add xs 0 9)
    (show "list" xs (str xs) (count xs) (nth xs 1) (nth xs 9 :d) (.get xs 4) (.indexOf xs 2) (.contains xs 7) (thrown (.get xs 5)))
    (show "changes" (.set xs 0 4) (.remove xs (int 1)) (.addAll xs [7 7]) (.removeAll xs [7]) (vec xs) (seq (.toArray xs)))
    (Collections/sort xs)
    (show "sorted" (vec xs) (Collections/binarySearch xs 4) (= xs [1 2 4 5]) (= '(1 2 4 5) xs) (hash xs) (reduce + xs))
    (show "changed while walked" (thrown (reduce (fn [_ x] (.add xs x)) nil xs))))
  (let [d (ArrayDeque.)]
    (dotimes [i 20] (if (odd? i) (.addFirst d i) (.addLast d i)))
    (show "deque" (str d) (.pollFirst d) (.pollLast d) (.peek d) (.size d) (thrown (.add d nil)) (thrown (.pop (ArrayDeque.)))))
  (let [l (LinkedList. [1 2 3]) i (.iterator l)]
    (.next i)
    (.remove i)
    (show "linked" (vec l) (.getFirst l) (.removeLast l) (.poll l) (.poll l) (.isEmpty l)))
  (let [q (PriorityQueue. 4 >)]
    (doseq [x [4 8 1 9 3 9 0 5]] (.add q x))
    (show "priority" (vec q) (vec (repeatedly 9 #(.poll q)))))
  (let [q (PriorityQueue. [0 10 1 11 12 2 3]) copy (PriorityQueue. q) i (.iterator q)]
    (show "removing from a heap"
          (loop [seen []]
            (if (.hasNext i)
              (let [x (.next i)] (when (#{11 3} x) (.remove i)) (recur (conj seen x)))
              seen))
          (vec q) (.removeIf copy odd?) (vec copy) (vec (PriorityQueue. [5 4 3 2 1]))))
  (let [a (object-array [1 2]) view (Arrays/asList a)]
    (.set view 0 :x)
    (show "view of an array" (vec a) (thrown (.add view 1)))))

(defn tables []
  (let [m (HashMap.)]
    (doseq [i (range 40)] (.put m (str "k" (* i i)) i))
    (.remove m "k4")
    (show "map" (keys m) (get m "k9") (get m "z" :d) (contains? m "k1") (count m) (.getOrDefault m "q" 0) (find m "k1")))
  (let [m (HashMap. {:a 1 "b" 2 3 4})]
    (.merge m 3 1 +)
    (.computeIfAbsent m 19 inc)
    (doseq [e m] (.setValue ^java.util.Map$Entry e (inc (val e))))
    (show "small map" m (str m) (into {} m) (= m (into {} m)) (.keySet m) (vec (.values m)) (.hashCode m) (let [{:keys [a]} m] a)))
  (let [m (LinkedHashMap.)]
    (doseq [k [5 3 9 1]] (.put m k k))
    (.remove (.keySet m) 9)
    (show "linked map" m))
  (let [s (HashSet. (range 90 130 3))]
    (show "set" (vec s) (.add s 90) (.add s 1) (.remove s 93) (contains? s 96) (= #{1} (HashSet. [1])) (.retainAll s [1 99]) s)))

(defn persistent []
  (show "as lists" (.size [1 2]) (.indexOf [1 2] 2) (.lastIndexOf '(1 2 1) 1) (.get ^List (range 5) 3) (.subList [1 2 3] 1 2)
        (.contains (map inc [1]) 2) (.isEmpty ()) (.containsAll #{1 2} [1]) (thrown (.add [1] 2)))
  (show "as maps" (.get ^Map {:a 1} :a) (.containsValue {:a 1} 1) (.keySet {:b 1 :a 2}) (str (.values {:b 1 :a 2}))
        (map key (.entrySet {:b 1})) (.getKey (first {1 2})) (thrown (.put {} 1 2)))
  (show "clojure.lang" (.valAt {:a 1} :b 2) (.assocN [1] 0 2) (.without {1 2} 1) (.cons [1] 2) (.length [1]) (.disjoin #{1} 1)
        (clojure.lang.MapEntry. 1 2) (clojure.lang.RT/map (object-array [1 2])) (clojure.lang.APersistentMap/mapHash {1 2})
        (.next (clojure.lang.SeqIterator. [7])) (thrown (.next (.iterator []))) (thrown (.assocEx {1 2} 1 3))))

(defn -main [& _]
  (lists)
  (tables)
  (persistent))
