(ns faults.collection-corners
  "Equality between unlike collections, hashes of endless ones, and odd arguments."
  (:require [clojure.core.reducers :as reducers]
            [clojure.pprint :refer [cl-format]]
            [clojure.zip :as zip])
  (:import (java.util ArrayList HashMap HashSet TreeMap TreeSet)))

(defn outcome [f]
  (try (pr-str (f)) (catch Throwable e (.getSimpleName (class e)))))

(defmacro show [label & forms]
  `(println ~label ~@(for [form forms] `(outcome (fn [] ~form)))))

(defn equality []
  (doseq [collections [[(sorted-set 1) (sorted-set :a) #{1} #{"s"} (HashSet. [:a]) (TreeSet. ["s"])]
                       [(sorted-map 1 0) (sorted-map :a 0) {1 0} {"s" 0} (HashMap. {:a 0}) (TreeMap. {"s" 0})]
                       [[1] '(1) (map inc [0]) (conj clojure.lang.PersistentQueue/EMPTY 1) (ArrayList. [1])]]
          ^Object a collections]
    (println (for [b collections] [(outcome #(= a b)) (outcome #(.equals a b))])))
  (let [pending (map inc [1])]
    (show "compared with a number" (= pending 5) (realized? pending)))
  (let [inner (lazy-seq [1])]
    (show "passed through" (seq (lazy-seq inner)) (realized? inner) (seq inner) (realized? inner))))

(defn endless []
  (doseq [^Object items [(repeat 1) (cycle [1]) (iterate inc 0) (range) (range 0 1 0) (rest (cycle [1 2]))]]
    (show "endless" (hash items) (.hashCode items) (.hashCode ^Object (lazy-seq items)) (hash [items])))
  (show "finite" (hash (repeat 2 1)) (.hashCode ^Object (repeat 2 1)) (.hashCode ^Object (lazy-seq nil))))

(defn nested [wrap seed]
  (reduce (fn [inner _] (wrap inner)) seed (range 400000)))

(defn nesting []
  (let [tagged (nested #(tagged-literal 'tag %) 1)]
    (show "nested" (next (nested vals {1 2})) (hash tagged) (= tagged (nested #(tagged-literal 'tag %) 1))
          (hash (nested #(reader-conditional % false) 1)))))

(defn shared-arrays []
  (let [array (object-array [1 2 3])
        shared (vec array)
        longer (conj shared 4)
        long-array (object-array 33)
        copied (vec long-array)]
    (aset array 0 :new)
    (aset long-array 0 :new)
    (show "vec" shared longer (first copied) (class shared) (= shared [:new 2 3]) (= [:new 2 3] shared)
          (hash shared) (pop shared) (assoc shared 1 0) (rseq shared) (subvec shared 1) (drop 2 shared)
          (reduce vector shared) (reduce-kv conj [] shared) (into shared [0]) (meta (with-meta shared {:m 1}))
          (chunked-seq? (seq shared)) (shared 3) (compare (vec (object-array [1])) [2]) (vec array))))

(defn folds []
  (doseq [size [0 5 20 40 700]
          :let [m (into (hash-map nil 0) (map (juxt identity -)) (range size))
                parts (reducers/fold (fn ([] 0) ([a b] [a b])) (fn [n _ _] (inc n)) m)]]
    (println "fold" size (if (< size 100) parts (hash parts)))))

(defn odd-arguments []
  (let [character (identity \a)
        only-seqable (reify clojure.lang.Seqable (seq [_] (list 2 1)))]
    (show "sizes" (long-array character 0) (repeat character 0) (vec (long-array 2.5 0)))
    (show "no array" (vec only-seqable) (sort only-seqable) (vec (StringBuilder. "a")) (sort (StringBuilder.))
          (to-array-2d nil)))
  (show "others" (doall (drop nil [])) (take-last :k nil) (disj false 1) (range 1 1 nil) (sort-by - nil [1 2])
        (sorted-set nil (Object.)) (create-struct :a :a)
        (meta (key (find (struct (create-struct (with-meta 'k {:m 1})) 1) 'k))))
  (let [v (doto (clojure.lang.Var/create) .setMacro)]
    (show "rebound macro" (.isMacro v) (.bindRoot v 1) (.isMacro v) (:macro (meta v))))
  (show "zip" (zip/insert-left nil 1) (zip/insert-right nil 1) (zip/remove nil) (zip/down nil) (zip/next nil)
        (-> (zip/vector-zip [1 2 3]) zip/down zip/rightmost second)
        (-> (zip/vector-zip [1 2 3]) zip/down zip/rightmost zip/leftmost second)
        (-> (zip/vector-zip [1]) zip/down zip/right zip/right zip/up))
  (show "carried" (for [x [0.99 -0.0099 99.996 0.06] width [2 4 5]] (cl-format nil "~vF" width x))
        (with-precision 20 (cl-format nil "~9,2E" (/ 1 (bigint (.pow (biginteger 7) 500)))))))

(defn -main []
  (equality)
  (endless)
  (nesting)
  (shared-arrays)
  (folds)
  (odd-arguments))
