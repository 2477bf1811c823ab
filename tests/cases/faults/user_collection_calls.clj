(ns faults.user-collection-calls
  "Core reads a program's own collection through the methods that the JVM calls, and no others."
  (:require [clojure.walk :as walk]))

(def calls (atom (sorted-set)))

(defmacro noting [method result]
  `(do (swap! calls conj '~method) ~result))

(defn iterator-of [^Iterable items] (.iterator items))

(deftype Entry [k v]
  clojure.lang.IMapEntry
  (key [_] (noting key k))
  (val [_] (noting val v))
  (getKey [_] (noting getKey k))
  (getValue [_] (noting getValue v)))

(deftype Table [m]
  clojure.lang.MapEquivalence
  clojure.lang.IPersistentMap
  (count [_] (noting count (count m)))
  (seq [_] (noting seq (for [[k v] m] (Entry. k v))))
  (iterator [_] (noting iterator (iterator-of (for [[k v] m] (Entry. k v)))))
  (valAt [_ k] (noting valAt (get m k)))
  (valAt [_ k default] (noting valAt (get m k default)))
  (containsKey [_ k] (noting containsKey (contains? m k)))
  java.util.Map
  (size [_] (noting size (count m)))
  (get [_ k] (noting get (get m k))))

(deftype Bag [s]
  clojure.lang.IPersistentSet
  (count [_] (noting count (count s)))
  (seq [_] (noting seq (seq s)))
  (get [_ k] (noting get (get s k :made-up)))
  (contains [_ k] (noting contains (contains? s k)))
  java.util.Set
  (size [_] (noting size (count s)))
  (iterator [_] (noting iterator (iterator-of s)))
  (^objects toArray [_] (noting toArray (to-array s))))

(deftype Row [v]
  clojure.lang.IPersistentVector
  (count [_] (noting count (count v)))
  (seq [_] (noting seq (seq v)))
  (nth [_ i] (noting nth (nth v i)))
  (equiv [_ other] (noting equiv (= v other)))
  Iterable
  (iterator [_] (noting iterator (iterator-of v))))

(deftype Countdown [n]
  clojure.lang.Sequential
  clojure.lang.ISeq
  (seq [this] this)
  (first [_] (noting first n))
  (next [_] (noting next (when (> n 1) (Countdown. (dec n)))))
  (more [_] (noting more (if (> n 1) (Countdown. (dec n)) ()))))

(defmacro show [& forms]
  `(do ~@(for [form forms]
           `(do (swap! calls empty)
                (println '~form (pr-str ~form) @calls)))))

(defn -main []
  (let [table (Table. {1 2})
        bag (Bag. (sorted-set 1 2))
        row (Row. [1 2])
        countdown (Countdown. 6)]
    (show (vec (vals table)) (into [] (keys table)) (reduce + (vals table)) (count (keys table))
          (sequence (map inc) (keys table)) (reduce-kv vector nil table) (update-vals table inc)
          (= {1 2} table) (.equals {1 3} table) (walk/postwalk identity (Entry. 1 2))
          (= #{1 2} bag) (get bag 9) (get bag 9 nil) (seq (to-array bag)) (reverse bag)
          (= [1 2] row) (.equals [1 3] row) (set row) (seq (to-array row)) (hash-ordered-coll row)
          (get (array-map [1 2] :found) row)
          (count countdown) (nth countdown 9 :none) (first (drop 2 countdown)) (first (nthrest countdown 2))
          (first (drop-while even? countdown)))))
