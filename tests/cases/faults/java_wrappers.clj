;; The wrappers of java.util.Collections are true views at any depth, and Java's natural order is compareTo.
(ns faults.java-wrappers
  (:import (java.util ArrayList Collections HashMap LinkedList List Map Map$Entry PriorityQueue TreeMap TreeSet)
           (java.util.concurrent CompletableFuture)))

(defmacro outcome [form] `(try ~form (catch Exception e# (symbol (.getSimpleName (class e#))))))

(defn synchronized-views []
  (let [inner (TreeMap. {1 :a}) m (Collections/synchronizedMap inner) held (fn [& _] (Thread/holdsLock m))]
    (prn (identical? inner m) (instance? TreeMap m) (.getName (class m)) (.put m 0 :z) (.computeIfAbsent m 2 held) (.merge m 1 1 held)
         (.computeIfAbsent inner 3 held) (.removeIf (.keySet m) #(and (held) (= % 0))) m (str m) (get m 1) (get m 9 :none) (contains? m 2)
         (= m {1 true 2 true 3 false}) (= {1 true 2 true 3 false} m) (= (hash m) (hash inner)) (count m) (vec (.values m))
         (.putIfAbsent m 1 0) (.replace m 1 0) (.remove m 1 0) (.containsValue m false) (do (.clear m) inner)))
  (doseq [inner [(ArrayList.) (LinkedList.)]]
    (let [items (Collections/synchronizedList inner)]
      (run! deref (mapv (fn [t] (future (dotimes [i 300] (.add items (+ i (* t 300))) (when (zero? (mod i 50)) (ArrayList. items) (.toArray items)))))
                        (range 3)))
      (Collections/sort items)
      (prn (= items (range 900)) (.clear (.subList items 4 900)) (.set items 0 :a) (.add items 1 :b) (.remove items (int 2)) (.indexOf items 3)
           items (.get items 1) (outcome (nth items 1)) (.contains items :b) (reduce conj [] items) (.getName (class items)))))
  (let [s (Collections/synchronizedSet (TreeSet. [3 1]))]
    (prn (.add s 2) (.add s 2) s (contains? s 3) (= #{1 2 3} s) (do (doto (.iterator s) .next .remove) (str s))
         (outcome (.add (Collections/synchronizedSet #{1}) 2)) (get (Collections/synchronizedMap {:a 1}) :a)
         (vec (Collections/synchronizedCollection [1 2])))))

(defn unmodifiable-views []
  (let [inner (HashMap. {1 2}) m (Collections/unmodifiableMap inner) linked (Collections/unmodifiableList (LinkedList. [1 2]))]
    (prn (outcome (.setValue ^Map$Entry (first m) 3)) inner (identical? m (Collections/unmodifiableMap m)) linked (.get linked 1)
         (outcome (.setValue (Map/entry 1 2) 3)) (outcome (.setValue (.firstEntry (TreeMap. inner)) 3))))
  (let [inner (ArrayList. [1 2]) it (.iterator (Collections/unmodifiableList inner))]
    (prn (.next it) (.set inner 1 :new) (.next it) (.contains (Collections/singletonList 1) (int 1)))))

(defn natural-order []
  (prn (outcome (TreeSet. [1 2.0])) (outcome (TreeSet. [1N])) (outcome (.put (TreeMap.) {} 1)) (outcome (.get (TreeMap.) '(1)))
       (outcome (.get (TreeMap. {1 2}) (int 1))) (TreeSet. [0.0 -0.0 ##NaN 1.0]) (TreeSet. [[2] [1 1]]) (outcome (.floor (TreeSet. [1]) nil))
       (outcome (.add (TreeSet. ^java.util.Comparator <) :a)))
  (let [queue (PriorityQueue. [2 1])]
    (prn (outcome (.add queue 0.5)) (outcome (.add queue nil)) (vec queue) (outcome (Collections/sort (ArrayList. [1 nil])))
         (outcome (Collections/max [1 2.0])) (doto (ArrayList. [0.0 -0.0]) Collections/sort) (outcome (sort (Collections/reverseOrder) [1 2.0])))))

(defn survives? [expected f] (try (= expected (f)) (catch StackOverflowError _ true)))

(defn deep-chains []
  (let [deep (fn [wrap start] (nth (iterate wrap start) 60000))
        ^List items (deep #(Collections/unmodifiableList (Collections/synchronizedList %)) (ArrayList. [1]))
        ^List locked (deep #(Collections/synchronizedList %) (ArrayList. [1]))
        ^Map m (deep #(Collections/unmodifiableMap (Collections/synchronizedMap %)) (HashMap. {1 2}))
        ^List part (deep #(.subList ^List % 0 1) (ArrayList. [1]))
        entry (deep #(Map/entry 1 %) 1)
        start (CompletableFuture.)
        end (deep #(.thenApply ^CompletableFuture % inc) start)]
    (prn (mapv (partial apply survives?)
               [[1 #(count items)] [[1] #(vec items)] ["[1]" #(str items)] [1 #(.get items 0)] [32 #(.hashCode items)] [1 #(count (.subList items 0 1))]
                [true #(.contains items 1)] [true #(.add locked 2)] [nil #(.clear locked)] [2 #(get m 1)] [[1] #(keys m)] [[1] #(vec (.keySet m))]
                [true #(.add part 2)] [true #(int? (.hashCode ^Object entry))] [true #(string? (str entry))]
                [60000 #(do (.complete start 0) @end)]]))))

(defn -main []
  (synchronized-views)
  (unmodifiable-views)
  (natural-order)
  (deep-chains)
  (shutdown-agents))
