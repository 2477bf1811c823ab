(ns java.util.concurrent.concurrent-hash-map
  "The bulk operations of ConcurrentHashMap. They run on the calling thread, whatever their threshold for parallelism."
  (:require [java.util.collections]
            [java.util.function.templates :refer [for-kinds]]
            [kiln.class :refer [extend-class]])
  (:import (java.util Collections Enumeration Map Map$Entry)
           (java.util.concurrent ConcurrentHashMap)
           (java.util.function BiConsumer BiFunction Consumer DoubleBinaryOperator Function IntBinaryOperator
                               LongBinaryOperator ToDoubleBiFunction ToDoubleFunction ToIntBiFunction ToIntFunction
                               ToLongBiFunction ToLongFunction)))

(defn- keys-in [^Map table] (.keySet table))
(defn- values-in [^Map table] (.values table))
(defn- entries-in [^Map table] (.entrySet table))

(defn- results [^Function f items] (eduction (keep #(.apply f %)) items))
(defn- pair-results [^BiFunction f table] (eduction (keep #(.apply f (key %) (val %))) (entries-in table)))

(defn- consume [^Consumer action items] (run! #(.accept action %) items))
(defn- first-of [items] (reduce (fn [_ item] (reduced item)) nil items))
(defn- combine [^BiFunction f items] (reduce #(if (nil? %1) %2 (.apply f %1 %2)) nil items))

(extend-class ConcurrentHashMap
  (^boolean contains [this v] (.containsValue this v))
  (^Enumeration keys [this] (Collections/enumeration (keys-in this)))
  (^Enumeration elements [this] (Collections/enumeration (values-in this)))

  (^void forEach [this ^long _threshold ^BiConsumer action] (.forEach this action))
  (^void forEach [this ^long _threshold ^BiFunction f ^Consumer action] (consume action (pair-results f this)))
  (^void forEachKey [this ^long _threshold ^Consumer action] (consume action (keys-in this)))
  (^void forEachKey [this ^long _threshold ^Function f ^Consumer action] (consume action (results f (keys-in this))))
  (^void forEachValue [this ^long _threshold ^Consumer action] (consume action (values-in this)))
  (^void forEachValue [this ^long _threshold ^Function f ^Consumer action]
    (consume action (results f (values-in this))))
  (^void forEachEntry [this ^long _threshold ^Consumer action] (consume action (entries-in this)))
  (^void forEachEntry [this ^long _threshold ^Function f ^Consumer action]
    (consume action (results f (entries-in this))))

  (search [this ^long _threshold ^BiFunction f] (first-of (pair-results f this)))
  (reduce [this ^long _threshold ^BiFunction f ^BiFunction reducer] (combine reducer (pair-results f this)))
  (reduceKeys [this ^long _threshold ^BiFunction reducer] (combine reducer (keys-in this)))
  (reduceValues [this ^long _threshold ^BiFunction reducer] (combine reducer (values-in this)))
  (^Map$Entry reduceEntries [this ^long _threshold ^BiFunction reducer] (combine reducer (entries-in this))))

(for-kinds [Keys Values Entries]
  (extend-class ConcurrentHashMap
    (searchXxx [this ^long _threshold ^Function f] (first-of (results f (xxx-in this))))
    (reduceXxx [this ^long _threshold ^Function f ^BiFunction reducer] (combine reducer (results f (xxx-in this))))))

(for-kinds [Int Long Double]
  (defn- fold-xxxs [^ToXxxFunction f initial ^XxxBinaryOperator reducer items]
    (reduce #(.applyAsXxx reducer %1 (.applyAsXxx f %2)) initial items))

  (extend-class ConcurrentHashMap
    (^xxx reduceToXxx [this ^long _threshold ^ToXxxBiFunction f ^xxx initial ^XxxBinaryOperator reducer]
      (reduce #(.applyAsXxx reducer %1 (.applyAsXxx f (key %2) (val %2))) initial (entries-in this)))
    (^xxx reduceKeysToXxx [this ^long _threshold ^ToXxxFunction f ^xxx initial ^XxxBinaryOperator reducer]
      (fold-xxxs f initial reducer (keys-in this)))
    (^xxx reduceValuesToXxx [this ^long _threshold ^ToXxxFunction f ^xxx initial ^XxxBinaryOperator reducer]
      (fold-xxxs f initial reducer (values-in this)))
    (^xxx reduceEntriesToXxx [this ^long _threshold ^ToXxxFunction f ^xxx initial ^XxxBinaryOperator reducer]
      (fold-xxxs f initial reducer (entries-in this)))))
