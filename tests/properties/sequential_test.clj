(ns properties.sequential-test
  "Vectors, lists and queues. The model is a seq of the items."
  (:require [clojure.test :refer [deftest]]
            [properties.check :refer [agree agree-as-values agree-in-order agree-on-walks holds-for-versions]]))

(defn- replaced [items index item]
  (concat (take index items) [item] (drop (inc index) items)))

(defn- unless-empty [operation]
  (fn [coll items a b]
    (if (seq items) (operation coll items a b) [coll items])))

(defn- times [n f x]
  (if (pos? n) (recur (dec n) f (f x)) x))

(defn- check-items [coll items]
  (agree-in-order "old version" items coll))

(defn- check-sequential [coll items]
  (agree-on-walks items coll)
  (agree-as-values (apply list items) coll)
  (agree "hashCode" (.hashCode ^Object (apply list items)) (.hashCode ^Object coll))
  (agree "inequality" false (= coll (concat items [0]))))

;;; Vectors

(defn- check-vector [v items]
  (let [size (count items)]
    (check-sequential v items)
    (agree-in-order "nth" items (map #(nth v %) (range size)))
    (agree-in-order "rseq" (reverse items) (rseq v))
    (when-not (instance? clojure.core.Vec v) ; The JVM's typed vectors have no reduce-kv.
      (agree-in-order "reduce-kv" (map-indexed list items) (reduce-kv #(conj %1 [%2 %3]) [] v)))
    (agree "peek" (last items) (peek v))
    (agree "outside" [nil :none false] [(get v size) (nth v -1 :none) (contains? v size)])
    (agree "compare" [0 -1] [(compare v (vec items)) (compare v (conj v 0))])))

(defn- editable [v]
  (if (instance? clojure.lang.IEditableCollection v) v (into [] v)))

(defn- vector-operations
  "`:resize` stops beside one of the sizes, at which a trie gains a node or a level."
  [sizes]
  (let [target (fn [a b] (max 0 (+ (nth sizes (mod a (count sizes))) (mod b 5) -2)))
        resized (fn [items size] (take size (concat items (range))))
        resize (fn [v size add remove-last]
                 (times (- (count v) size) remove-last (reduce add v (range (- size (count v))))))]
    {:conj (fn [v items a _] [(conj v a) (concat items [a])])
     :into (fn [v items a _] [(into v (range (mod a 70))) (concat items (range (mod a 70)))])
     :pop (unless-empty (fn [v items _ _] [(pop v) (butlast items)]))
     :assoc (fn [v items a b]
              (let [index (mod a (inc (count items)))]
                [(assoc v index b) (replaced items index b)]))
     :assoc-last (unless-empty (fn [v items a _]
                                 [(assoc v (dec (count v)) a) (concat (butlast items) [a])]))
     :resize (fn [v items a b] [(resize v (target a b) conj pop) (resized items (target a b))])
     :resize! (fn [v items a b]
                [(persistent! (resize (transient (editable v)) (target a b) conj! pop!))
                 (resized items (target a b))])
     :pop!-conj!-assoc! (unless-empty
                         (fn [v items a b]
                           (let [index (mod a (count items))]
                             [(-> v editable transient pop! (conj! a) (assoc! index b) persistent!)
                              (replaced (concat (butlast items) [a]) index b)])))
     :subvec (fn [v items a b]
               (let [start (min (mod a 40) (count items))
                     end (max start (- (count items) (mod b 40)))]
                 [(subvec v start end) (drop start (take end items))]))
     :with-meta (fn [v items a _] [(with-meta v {:a a}) items])
     :vec (fn [v items a _] [(vec (if (even? a) (seq v) (object-array v))) items])}))

(deftest vectors
  (holds-for-versions "A vector" [[] ()] (vector-operations [0 8 32 64 96 1056]) check-vector check-items))

(deftest vectors-of-three-levels
  (let [items (range 32799)]
    (holds-for-versions "A large vector" [(vec items) items]
                        (select-keys (vector-operations [32768 32800 32832]) [:assoc :resize :resize!])
                        (fn [v items] (agree "count" (count items) (count v)))
                        check-items
                        :most-steps 4)))

(deftest typed-vectors
  (holds-for-versions "A vector of ints" [(vector-of :int) ()]
                      (dissoc (vector-operations [0 32 64 1056]) :resize! :pop!-conj!-assoc! :vec)
                      check-vector check-items))

;;; Lists and queues

(deftest lists
  (holds-for-versions "A list" [() []]
                      {:conj (fn [l items a _] [(conj l a) (into [a] items)])
                       :into (fn [l items a _] [(into l (range (mod a 9))) (into (vec (reverse (range (mod a 9)))) items)])
                       :pop (unless-empty (fn [l items _ _] [(pop l) (subvec items 1)]))
                       :rest (fn [l items _ _] [(rest l) (vec (drop 1 items))])
                       :with-meta (fn [l items a _] [(with-meta l {:a a}) items])}
                      (fn [l items]
                        (check-sequential l items)
                        (agree "peek" (first items) (peek l)))
                      check-items))

(deftest queues
  (holds-for-versions "A queue" [clojure.lang.PersistentQueue/EMPTY []]
                      {:conj (fn [q items a _] [(conj q a) (conj items a)])
                       :into (fn [q items a _] [(into q (range (mod a 70))) (into items (range (mod a 70)))])
                       :pop (fn [q items _ _] [(pop q) (vec (rest items))])
                       :pop-many (fn [q items a _] [(times (mod a 70) pop q) (vec (drop (mod a 70) items))])
                       :with-meta (fn [q items a _] [(with-meta q {:a a}) items])}
                      (fn [q items]
                        (check-sequential q items)
                        (agree "peek" (first items) (peek q)))
                      check-items))
