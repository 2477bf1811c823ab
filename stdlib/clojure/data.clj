(ns clojure.data
  "Comparing nested data."
  (:require [clojure.set :as set]))

(defprotocol EqualityPartition
  "Which values diff may look inside together."
  (equality-partition [x] "One of :atom, :map, :set and :sequential."))

(defprotocol Diff
  "Comparing values of one partition."
  (diff-similar [a b] "What diff gives for a and b, which are in the same partition."))

(defn- atom-diff [a b]
  (if (= a b) [nil nil a] [a b nil]))

(defn diff
  "Three things: what only a has, what only b has, and what both have. It goes into maps by key
  and into sequential collections by index, and compares sets by their items."
  [a b]
  (if (and (not= a b) (= (equality-partition a) (equality-partition b)))
    (diff-similar a b)
    (atom-diff a b)))

(defn- add-key-diff
  "Adds the three parts of the difference at k to the three maps so far."
  [[only-a only-b shared] a b k]
  (let [a-value (get a k)
        b-value (get b k)
        [left right same] (diff a-value b-value)
        in-a? (contains? a k)
        in-b? (contains? b k)
        shares? (and in-a? in-b? (or (some? same) (and (nil? a-value) (nil? b-value))))
        add (fn [m wanted? v] (if wanted? (assoc m k v) m))]
    (list (add only-a (and in-a? (or (some? left) (not shares?))) left)
          (add only-b (and in-b? (or (some? right) (not shares?))) right)
          (add shared shares? same))))

(defn- diff-associative [a b ks]
  (reduce #(add-key-diff %1 a b %2) [nil nil nil] ks))

(defn- vectorize [m]
  (when (seq m)
    (mapv #(get m %) (range (inc (reduce max (keys m)))))))

(defn- diff-sequential [a b]
  (let [a (vec a)
        b (vec b)]
    (mapv vectorize (diff-associative a b (range (max (count a) (count b)))))))

(defn- diff-sets [a b]
  (let [as-set #(if (set? %) % (into #{} %))
        a (as-set a)
        b (as-set b)]
    (mapv not-empty [(set/difference a b) (set/difference b a) (set/intersection a b)])))

(defn- array? [x]
  (.isArray (class x)))

(extend-protocol EqualityPartition
  nil
  (equality-partition [_] :atom)
  Object
  (equality-partition [x] (if (array? x) :sequential :atom))
  java.util.Set
  (equality-partition [_] :set)
  java.util.List
  (equality-partition [_] :sequential)
  java.util.Map
  (equality-partition [_] :map))

(extend-protocol Diff
  nil
  (diff-similar [a b] (atom-diff a b))
  Object
  (diff-similar [a b] (if (array? a) (diff-sequential a b) (atom-diff a b)))
  java.util.Set
  (diff-similar [a b] (diff-sets a b))
  java.util.List
  (diff-similar [a b] (diff-sequential a b))
  java.util.Map
  (diff-similar [a b] (diff-associative a b (set/union (keys a) (keys b)))))
