(ns properties.associative-test
  "Maps, records and sets. The model is a list of [key value], oldest first, and is searched from end to end."
  (:require [clojure.test :refer [deftest]]
            [properties.check :refer [agree agree-as-values agree-in-order agree-on-walks holds-for-versions]]
            [properties.keys :as ks :refer [one several]]))

(defn- entry-of [entries k]
  (some #(when (= k (first %)) %) entries))

(defn- without [entries removed]
  (filterv (fn [[k]] (not-any? #(= k %) removed)) entries))

(defn- with [entries added v]
  (into (without entries added) (map #(vector % v)) added))

(defn- editable? [coll]
  (instance? clojure.lang.IEditableCollection coll))

(defn- edited
  "Adds some items and then removes some keys, in a transient if the collection has one."
  [coll added removed]
  (if (editable? coll)
    (persistent! (reduce (if (map? coll) dissoc! disj!) (reduce conj! (transient coll) added) removed))
    (reduce (if (map? coll) dissoc disj) (reduce conj coll added) removed)))

(defn- check-order
  "`ordered` has the items of the sorted collection in their order, and `key-of` gives an item's key."
  [coll ordered key-of]
  (let [comparison (.comparator ^clojure.lang.Sorted coll)
        passes (fn [test bound] #(test (.compare comparison (key-of %) bound) 0))
        bounds (sort comparison [-41 (count ordered) 60])]
    (agree-in-order "order" ordered coll)
    (agree-in-order "rseq" (reverse ordered) (rseq coll))
    (doseq [bound bounds, test [< <= > >=]
            :let [inside (filter (passes test bound) ordered)]]
      (agree-in-order "subseq" inside (subseq coll test bound))
      (agree-in-order "rsubseq" (reverse inside) (rsubseq coll test bound)))
    (doseq [[low high] (partition 2 1 bounds)
            :let [inside (filter (every-pred (passes > low) (passes <= high)) ordered)]]
      (agree-in-order "subseq of two bounds" inside (subseq coll > low <= high))
      (agree-in-order "rsubseq of two bounds" (reverse inside) (rsubseq coll > low <= high)))))

(defn- in-order-of [coll entries]
  (sort-by first (.comparator ^clojure.lang.Sorted coll) entries))

;;; Maps

(defn- map-operations [pool]
  (let [pairs (fn [added v] (map #(vector % v) added))]
    {:assoc (fn [m entries a b] [(assoc m (one pool a) b) (with entries [(one pool a)] b)])
     :assoc-nil (fn [m entries a _] [(conj m [(one pool a) nil]) (with entries [(one pool a)] nil)])
     :update (fn [m entries a _]
               (let [k (one pool a)]
                 [(update m k nil?) (with entries [k] (nil? (second (entry-of entries k))))]))
     :dissoc (fn [m entries a _] [(dissoc m (one pool a)) (without entries [(one pool a)])])
     :dissoc-many (fn [m entries a b] [(apply dissoc m (several pool a b)) (without entries (several pool a b))])
     :into (fn [m entries a b] [(into m (pairs (several pool a b) b)) (with entries (several pool a b) b)])
     :merge (fn [m entries a b] [(merge m (zipmap (several pool a b) (repeat b))) (with entries (several pool a b) b)])
     :edit (fn [m entries a b]
             [(edited m (pairs (several pool a b) b) (several pool b a))
              (without (with entries (several pool a b) b) (several pool b a))])
     :with-meta (fn [m entries a _] [(with-meta m (when (even? a) {:a a})) entries])}))

(defn- check-entries [m entries]
  (agree "count" (count entries) (count m))
  (doseq [[k v] entries]
    (agree "get" [k v] [k (get m k :none)])))

(defn- check-map [pool m entries]
  (let [walked (vec (seq m))
        plain (if (record? m) (into {} m) m)]
    (check-entries m entries)
    (agree-on-walks walked m)
    (agree "entries" (frequencies entries) (frequencies walked))
    (agree-in-order "keys" (map first walked) (keys m))
    (agree-in-order "vals" (map second walked) (vals m))
    (agree-in-order "reduce-kv" walked (reduce-kv #(conj %1 [%2 %3]) [] m))
    (doseq [k (take-nth 3 pool) :let [entry (entry-of entries k)]]
      (agree "find" [entry (some? entry)] [(find m k) (contains? m k)]))
    (when-not (sorted? m)
      (agree "keyword lookups" (mapv #(second (entry-of entries %)) [:a :b :h :x/a]) [(:a m) (:b m) (:h m) (:x/a m)]))
    (agree-as-values (into (hash-map) (reverse entries)) plain)
    (agree-as-values (apply array-map (apply concat entries)) plain)
    (agree "inequality" false (= m (update m (first pool) vector)))
    (when (record? m)
      (agree-as-values (into m entries) m))
    (when (sorted? m)
      (check-order m (in-order-of m entries) first))))

(defn- holds-for-map [title start pool]
  (holds-for-versions title [start (mapv vec start)] (map-operations pool) (partial check-map pool) check-entries))

(defrecord Point [a b])

(deftest keyword-maps
  (holds-for-map "An empty map of keywords" {} ks/keywords)
  (holds-for-map "A literal map of keywords" {:a (count ks/keywords) :b 2 :c 3} ks/keywords))

(deftest array-maps
  (holds-for-map "An array map" (array-map) ks/mixed)
  (holds-for-map "A long array map" (apply array-map (interleave ks/mixed (range 12))) ks/mixed))

(deftest hash-maps
  (holds-for-map "A hash map" (hash-map nil 0) (into ks/mixed (range 2 100)))
  (holds-for-map "A hash map of colliding keys" (hash-map (first ks/colliding) 0) ks/colliding))

(deftest sorted-maps
  (holds-for-map "A sorted map" (sorted-map) ks/numbers)
  (holds-for-map "A descending map" (sorted-map-by >) ks/numbers))

(deftest records
  (holds-for-map "A record" (->Point 1 2) (into ks/keywords ["a" nil 1])))

;;; Sets

(defn- set-operations [pool]
  {:conj (fn [s entries a _] [(conj s (one pool a)) (with entries [(one pool a)] true)])
   :disj (fn [s entries a _] [(disj s (one pool a)) (without entries [(one pool a)])])
   :disj-many (fn [s entries a b] [(apply disj s (several pool a b)) (without entries (several pool a b))])
   :into (fn [s entries a b] [(into s (several pool a b)) (with entries (several pool a b) true)])
   :edit (fn [s entries a b]
           [(edited s (several pool a b) (several pool b a))
            (without (with entries (several pool a b) true) (several pool b a))])
   :with-meta (fn [s entries a _] [(with-meta s {:a a}) entries])})

(defn- check-members [s entries]
  (agree "count" (count entries) (count s))
  (doseq [[k] entries]
    (agree "get" k (get s k :none))))

(defn- check-set [pool s entries]
  (check-members s entries)
  (agree-on-walks (vec (seq s)) s)
  (agree "members" (frequencies (map first entries)) (frequencies s))
  (doseq [k (take-nth 3 pool)]
    (agree "contains?" (some? (entry-of entries k)) (contains? s k)))
  (agree-as-values (set (map first (reverse entries))) s)
  (when (sorted? s)
    (check-order s (map first (in-order-of s entries)) identity)))

(deftest sets
  (doseq [[title start pool] [["A hash set" #{} (into ks/mixed (range 2 100))]
                              ["A set of colliding keys" #{} ks/colliding]
                              ["A sorted set" (sorted-set) ks/numbers]]]
    (holds-for-versions title [start []] (set-operations pool) (partial check-set pool) check-members)))
