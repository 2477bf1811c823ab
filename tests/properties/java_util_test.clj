(ns properties.java-util-test
  "The mutable collections of java.util. The models are Clojure's own collections."
  (:require [clojure.test :refer [deftest]]
            [properties.check :refer [agree agree-in-order agree-on-walks holds steps]]
            [properties.keys :as ks :refer [one several]])
  (:import [java.util ArrayDeque ArrayList Collection Deque HashMap HashSet Iterator LinkedHashMap LinkedHashSet
            LinkedList List Map PriorityQueue Set TreeMap TreeSet]
           [java.util.concurrent ConcurrentHashMap]))

(defn- holds-for-changes
  "An operation takes the collection, its model and two numbers. It changes the one and returns the other."
  [title make model operations check]
  (holds title
         (steps (keys operations))
         (fn [script]
           (let [coll (make)]
             (reduce (fn [model [operation a b]]
                       (doto ((operations operation) coll model a b)
                         (->> (check coll))))
                     model
                     script)))))

(defn- remove-while-iterating [^Iterable coll unwanted?]
  (let [^Iterator iterator (.iterator coll)]
    (while (.hasNext iterator)
      (when (unwanted? (.next iterator))
        (.remove iterator)))))

(defn- multiple-of [n]
  #(zero? (mod % (+ 2 (mod n 5)))))

(defn- spliced [items start end inserted]
  (vec (concat (take start items) inserted (drop end items))))

;;; Lists and queues

(def ^:private collection-operations
  {:add (fn [^Collection c items a _] (.add c a) (conj items a))
   :add-all (fn [^Collection c items a _] (.addAll c (range (mod a 40))) (into items (range (mod a 40))))
   :remove-item (fn [^Collection c items a _]
                  (let [[before after] (split-with #(not= % (mod a 40)) items)]
                    (agree "remove" (boolean (seq after)) (.remove c ^Object (Long/valueOf (long (mod a 40)))))
                    (into (vec before) (rest after))))
   :remove-by-iterator (fn [c items a _]
                         (remove-while-iterating c (multiple-of a))
                         (filterv (complement (multiple-of a)) items))})

(def ^:private list-operations
  (assoc collection-operations
         :insert (fn [^List l items a b]
                   (let [index (mod a (inc (count items)))]
                     (.add l (int index) b)
                     (spliced items index index [b])))
         :set (fn [^List l items a b]
                (if (empty? items)
                  items
                  (let [index (mod a (count items))]
                    (agree "set" (items index) (.set l (int index) b))
                    (assoc items index b))))
         :replace-range (fn [^List l items a b]
                          (let [[start end] (sort (map #(mod % (inc (count items))) [a b]))]
                            (doto (.subList l (int start) (int end)) .clear (.add b))
                            (spliced items start end [b])))
         :sort (fn [^List l items _ _] (.sort l compare) (vec (sort items)))))

(def ^:private deque-operations
  (assoc collection-operations
         :add-first (fn [^Deque d items a _] (.addFirst d a) (into [a] items))
         :poll-first (fn [^Deque d items _ _] (agree "pollFirst" (first items) (.pollFirst d)) (vec (rest items)))
         :poll-last (fn [^Deque d items _ _] (agree "pollLast" (peek items) (.pollLast d)) (vec (butlast items)))))

(defn- check-list [^List l items]
  (agree-on-walks items l)
  (agree-in-order "get" items (map #(.get l (int %)) (range (count items))))
  (agree "equality" [true true] [(= items l) (.equals l items)])
  (agree "hashCode" (.hashCode ^Object items) (.hashCode l)))

(deftest lists
  (holds-for-changes "An ArrayList" #(ArrayList.) [] list-operations check-list)
  (holds-for-changes "A LinkedList" #(LinkedList.) [] (merge list-operations deque-operations) check-list))

(deftest queues
  (holds-for-changes "An ArrayDeque" #(ArrayDeque.) [] deque-operations #(agree-on-walks %2 %1))
  (holds-for-changes "A PriorityQueue" #(PriorityQueue.) []
                     (assoc collection-operations
                            :poll (fn [^PriorityQueue q items _ _]
                                    (agree "poll" (first (sort items)) (.poll q))
                                    (vec (rest (sort items)))))
                     (fn [^PriorityQueue q items]
                       (agree-in-order "items" (sort items) (sort (seq q)))
                       (agree-in-order "polling a copy" (sort items)
                                       (let [copy (PriorityQueue. q)] (repeatedly (count items) #(.poll copy)))))))

;;; Maps and sets. The model has the :keys in the order of their arrival, and their :values.

(defn- put [model k v]
  (cond-> (assoc-in model [:values k] v)
    (not (contains? (:values model) k)) (update :keys conj k)))

(defn- remove-keys [model removed]
  {:keys (filterv (complement (partial contains? (set removed))) (:keys model))
   :values (apply dissoc (:values model) removed)})

(defn- map-operations [pool]
  {:put (fn [^Map m model a b]
          (agree "put" (get-in model [:values (one pool a)]) (.put m (one pool a) b))
          (put model (one pool a) b))
   :put-many (fn [^Map m model a b]
               (reduce (fn [model k] (.put m k b) (put model k b)) model (several pool a b)))
   :merge (fn [^Map m model a b]
            (.merge m (one pool a) b +)
            (put model (one pool a) (+ b (get-in model [:values (one pool a)] 0))))
   :remove (fn [^Map m model a _]
             (agree "remove" (get-in model [:values (one pool a)]) (.remove m (one pool a)))
             (remove-keys model [(one pool a)]))
   :remove-by-iterator (fn [^Map m model a b]
                         (remove-while-iterating (.keySet m) (partial contains? (set (several pool a b))))
                         (remove-keys model (several pool a b)))})

(defn- set-operations [pool]
  {:add-all (fn [^Set s model a b]
              (.addAll s (vec (several pool a b)))
              (reduce #(put %1 %2 true) model (several pool a b)))
   :add (fn [^Set s model a _]
          (agree "add" (not (contains? (:values model) (one pool a))) (.add s (one pool a)))
          (put model (one pool a) true))
   :remove-all (fn [^Set s model a b]
                 (.removeAll s (vec (several pool a b)))
                 (remove-keys model (several pool a b)))})

(defn- check-keys
  "`order` puts the keys in the order of the collection, and is nil if it has none."
  [order ^Set s model]
  (agree-on-walks (if order (order (:keys model)) (vec (seq s))) s)
  (agree "keys" (frequencies (:keys model)) (frequencies s))
  (agree "equality of keys" true (.equals s (set (:keys model))))
  (agree "hashCode of keys" (.hashCode ^Object (set (:keys model))) (.hashCode s)))

(defn- check-map [order ^Map m {:keys [values] :as model}]
  (check-keys order (.keySet m) model)
  (agree "entries" values (into {} m))
  (agree "get" values (into {} (map (juxt identity #(.get m %))) (:keys model)))
  (agree-in-order "values" (map values (.keySet m)) (.values m))
  (agree "equality" [true true] [(= values m) (.equals m values)]))

(defn- check-navigation [^TreeMap m model]
  (let [ordered (sort (:keys model))]
    (doseq [bound [-41 0 (inc (count ordered)) 110]
            :let [below (filter #(< % bound) ordered)
                  from (filter #(>= % bound) ordered)]]
      (agree "neighbours" [(last below) (first from)] [(.lowerKey m bound) (.ceilingKey m bound)])
      (agree-in-order "headMap" below (keys (.headMap m bound)))
      (agree-in-order "descending tailMap" (reverse from) (keys (.descendingMap (.tailMap m bound true)))))))

(def ^:private no-keys {:keys [] :values {}})

(deftest maps
  (doseq [[title make pool order] [["A HashMap" #(HashMap.) (conj ks/numbers nil) nil]
                                   ["A HashMap of colliding keys" #(HashMap.) ks/colliding nil]
                                   ["A ConcurrentHashMap" #(ConcurrentHashMap.) ks/colliding nil]
                                   ["A LinkedHashMap" #(LinkedHashMap.) ks/colliding identity]]]
    (holds-for-changes title make no-keys (map-operations pool) (partial check-map order)))
  (holds-for-changes "A TreeMap" #(TreeMap.) no-keys (map-operations ks/numbers)
                     (juxt (partial check-map sort) check-navigation)))

(deftest sets
  (doseq [[title make pool order] [["A HashSet" #(HashSet.) ks/colliding nil]
                                   ["A LinkedHashSet" #(LinkedHashSet.) ks/numbers identity]
                                   ["A TreeSet" #(TreeSet.) ks/numbers sort]]]
    (holds-for-changes title make no-keys (set-operations pool) (partial check-keys order))))
