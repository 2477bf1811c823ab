;; Threads that share an iterator, a java.util collection or an array being sorted get nonsense or an exception, never a crash.
(ns faults.race-shared-state
  (:import (java.util ArrayDeque ArrayList Arrays Collections HashSet Iterator List PriorityQueue Queue TreeSet)
           (java.util.concurrent ConcurrentHashMap)))

(defn race
  "Has three threads make random calls on each of many fresh objects."
  [label make & calls]
  (let [calls (vec calls)]
    (dotimes [_ 6]
      (let [object (make)
            go (promise)
            jobs (mapv (fn [_] (future @go (dotimes [i 250] (try ((rand-nth calls) object i) (catch RuntimeException _))))) (range 3))]
        (deliver go true)
        (run! deref jobs)))
    (println label "survived")))

(defn step [^Iterator it _] (dotimes [_ 10] (when (.hasNext it) (str (.next it)))))

(defn -main []
  (let [numbers (vec (range 5000))]
    (doseq [[label make] [["vector" (constantly numbers)] ["range" #(range 5000)] ["lazy seq" #(map str (take 5000 (iterate inc 0)))]
                          ["map" (constantly (zipmap numbers numbers))] ["text" (constantly (seq (apply str numbers)))]
                          ["eduction" #(eduction (mapcat (fn [n] (range (mod n 40)))) numbers)]
                          ["concurrent keys" #(doto (ConcurrentHashMap/newKeySet) (.addAll numbers))]]]
      (race label #(.iterator ^Iterable (make)) step))
    (doseq [[label make] [["list iterator" #(ArrayList. numbers)] ["tree iterator" #(TreeSet. numbers)] ["hash iterator" #(HashSet. numbers)]]]
      (race label #(.iterator ^Iterable (make)) step (fn [^Iterator it _] (.remove it)))))
  (doseq [[label make] [["ArrayDeque" #(ArrayDeque.)] ["PriorityQueue" #(PriorityQueue.)]]]
    (race label make
          (fn [^Queue q i] (.add q i) (.add q (- i)))
          (fn [^Queue q _] (str (.poll q) (.poll q)))
          (fn [^Queue q i] (if (zero? (mod i 50)) (.clear q) (str (.peek q))))))
  (race "list algorithms" #(ArrayList. (range 50))
        (fn [^List l i] (.add l i))
        (fn [^List l _] (.remove l (int 0)))
        (fn [^List l i] (Collections/sort l) (Collections/binarySearch l i))
        (fn [^List l i] (Collections/fill (.subList l 1 5) i)))
  (race "doubles" #(double-array 200)
        (fn [^doubles a _] (dotimes [i 20] (aset a (int (rand-int 200)) (double (rand)))))
        (fn [^doubles a _] (Arrays/sort a)))
  (race "objects" #(object-array (map str (range 100)))
        (fn [^objects a i] (aset a 50 i) (aset a 50 (str i)))
        (fn [^objects a _] (Arrays/sort a))
        (fn [a _] (sort a)))
  (shutdown-agents))
