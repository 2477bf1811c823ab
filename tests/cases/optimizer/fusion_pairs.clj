(ns optimizer.fusion-pairs
  "Every producer of a lazy seq that fuses, fed to every consumer and to every other producer. A line has
  the hashes of one pair's results, and of the order of its effects, over all the sources."
  (:require [clojure.string]))

(def effects (volatile! []))

(defn noting
  "f, with each call recorded. It throws when it meets 13."
  [tag f]
  (fn [& arguments]
    (vswap! effects conj [tag arguments])
    (when (= 13 (last arguments)) (throw (ArithmeticException.)))
    (apply f arguments)))

(def change (noting :change #(* 2 (apply + %&))))
(def maybe (noting :maybe #(when (odd? (apply + 1 %&)) (last %&))))
(def wanted? (noting :wanted? #(pos? (mod % 3))))
(def early? (noting :early? #(< % 70)))
(def group (noting :group #(range (mod % 3))))
(def add (noting :add +))
(def stop (noting :stop #(if (> %2 6) (reduced %1) (+ %1 %2))))

(defn singly [items]
  (lazy-seq (vswap! effects conj :pulled)
            (when-let [[item & more] (seq items)] (cons item (singly more)))))

(def sources
  [(constantly nil) (constantly [4]) #(range 14 90) #(vec (range 14 50)) #(range 20) #(singly [1 2 3 4 5 6 7 8 9])
   #(singly [2 1 8 13 5]) #(concat [1 2] (singly [3 4]) (range 20 60)) #(long-array [3 1 2]) #(sorted-set 9 2 5)])

(def producers
  '[(map change _) (map change _ (singly [1 2 3])) (map change (range) _ (iterate change 1)) (map-indexed change _)
    (keep maybe _) (keep-indexed maybe _) (filter wanted? _) (remove wanted? _) (take 3 _) (take 34 _)
    (take-while early? _) (mapcat group _) (mapcat (fn [n] (map change (group n))) _)
    (for [n _ :when (wanted? n) :while (early? n)] (change n))
    (for [n _ :while (early? n) k (group n)] (change k n))
    (take 4 (iterate change (count _))) (take (count _) (range))
    (concat _ (singly [1 2])) (interleave _ (singly [1 2 3])) (distinct (map change _)) (flatten [1 [(sequence _)] 2])
    (tree-seq wanted? (fn [n] (singly (range (mod n 7)))) (count _))])

(def consumers
  '[(reduce add _) (reduce add 0 _) (reduce stop 0 _) (transduce (take 2) add _) (transduce (map change) add 1 _)
    (into () _) (into [] (filter wanted?) _) (mapv change _) (filterv wanted? _) (frequencies _) (group-by wanted? _)
    (run! change _) (set _) (vec _) (zipmap [:a :b] _) (sort _) (sort > _) (sort-by - _) (sort-by - > _)
    (some maybe _) (every? early? _) (not-any? maybe _) (not-every? early? _) (clojure.string/join _)
    (clojure.string/join "," _) (count _) (doseq [n _ :while (early? n)] (change n)) (reverse _) (first _)
    (nth _ 5 :none)])

(def endless '[(iterate change 1) (range) (map change (iterate change 1))])
(def stoppers
  '[(reduce stop _) (reduce stop 0 _) (transduce (take 2) add _) (into [] (take 3) _) (zipmap [:a :b] _) (some maybe _)
    (every? early? _) (doseq [n _ :while (early? n)] (change n)) (vec (take 3 _)) (vec (take-while early? _))])

(defn feed [outer inner]
  (cond (= '_ outer)    inner
        (seq? outer)    (apply list (map #(feed % inner) outer))
        (vector? outer) (mapv #(feed % inner) outer)
        :else           outer))

(def pairs
  (concat (for [producer producers, consumer consumers] (feed consumer producer))
          (for [inner producers, outer producers] (feed '(reduce stop 0 _) (feed outer inner)))
          (for [producer endless, consumer stoppers] (feed consumer producer))))

(defn check [label f]
  (let [runs (mapv (fn [source]
                     (vreset! effects [])
                     [(try (f (source)) (catch ArithmeticException _ :threw)) @effects])
                   sources)]
    (println label (hash (map first runs)) (hash (map second runs)))))

(def ^:const batch-size 40)

(defmacro batches
  "A vector of functions that each check a few pairs, as the JVM limits the size of a method."
  []
  (vec (for [batch (partition-all batch-size pairs)]
         `(fn [] ~@(for [pair batch] `(check ~(pr-str pair) (fn [~'xs] ~(feed pair 'xs))))))))

(defn untested
  "The arities that declare something of fusion, and are in no table above. The JVM has none."
  []
  (let [tested (into '#{[-for-items 2] [-for-groups 2]}
                     (for [form (tree-seq coll? seq [producers consumers]) :when (and (seq? form) (seq form))]
                       [(symbol (name (first form))) (dec (count form))]))]
    (for [[var-name v] (mapcat ns-interns '[clojure.core clojure.string])
          parameters   (:arglists (meta v))
          :when        (or (:kiln/stage (meta parameters)) (some (comp :kiln/walked-once meta) parameters))
          :when        (not (tested [var-name (count parameters)]))]
      [var-name parameters])))

(defn -main []
  (run! #(%) (batches))
  (println "untested:" (untested)))
