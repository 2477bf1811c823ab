(ns sweep.streams
  "Java's streams, and the collections and pools that are written in Clojure."
  (:require [sweep.data :refer :all]
            [sweep.harness :refer [operations]])
  (:import (java.util BitSet Collection)
           (java.util.concurrent ConcurrentSkipListMap ForkJoinPool LinkedBlockingDeque RecursiveTask)
           (java.util.concurrent.atomic LongAdder)
           (java.util.stream Collectors LongStream Stream)))

(defn- stream ^Stream [^Collection items] (.stream items))

(defn- primes-below [^long limit]
  (let [composite (BitSet.)]
    (loop [p 2]
      (when (< (* p p) limit)
        (loop [multiple (* p p)] (when (< multiple limit) (.set composite multiple) (recur (+ multiple p))))
        (recur (long (.nextClearBit composite (inc p))))))
    (- limit 2 (.cardinality composite))))

(defn- leaves ^RecursiveTask [^long depth]
  (proxy [RecursiveTask] []
    (compute []
      (if (zero? depth) 1 (let [left (.fork (leaves (dec depth)))] (+ (.invoke (leaves (dec depth))) (.join left)))))))

(def all
  (operations
    stream-pipeline (-> (stream numbers) (.filter odd?) (.map inc) (.reduce 0 +))
    stream-tiny (reduce + (map #(-> (stream %) (.map inc) (.filter even?) .toList count) points))
    stream-longs (-> (LongStream/range 0 (* 20 n)) (.map #(* 3 %)) (.filter even?) .sum)
    stream-grouping (into {} (.collect (stream words) (Collectors/groupingBy count (Collectors/counting))))
    stream-sorted (-> (stream numbers) .distinct .sorted (.limit 100) .toList vec)
    stream-into (stream-into! [] (map inc) (.map (stream numbers) -))
    bit-set (primes-below (* 50 n))
    skip-list (let [table (ConcurrentSkipListMap.)] (run! #(.put table % %) numbers) (reduce + (.values table)))
    blocking-deque (let [deque (LinkedBlockingDeque.), total (LongAdder.)]
                     (run! #(.put deque %) numbers)
                     (dotimes [_ (count numbers)] (.add total (.takeLast deque)))
                     (.sum total))
    fork-join (.invoke (ForkJoinPool/commonPool) (leaves 11))))
