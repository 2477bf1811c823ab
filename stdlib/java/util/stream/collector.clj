(ns java.util.stream.collector
  "Collectors that are made of their parts."
  (:require [kiln.class :refer [defclass defenum extend-class]])
  (:import (java.util Collection Collections Objects TreeSet)
           (java.util.function BiConsumer BinaryOperator Function Supplier)
           (java.util.stream Collector)))

(defenum java.util.stream.Collector$Characteristics [CONCURRENT UNORDERED IDENTITY_FINISH])

(defclass ^:final Parts [^Supplier start ^BiConsumer add ^BinaryOperator combine ^Function finish traits]
  Collector
  (supplier [_] start)
  (accumulator [_] add)
  (combiner [_] combine)
  (finisher [_] finish)
  (characteristics [_] (Collections/unmodifiableSet (TreeSet. ^Collection traits))))

(defn collector-of
  "Takes functions or functional objects. Without `finish`, the container is the result."
  [start add combine finish traits]
  (Parts. start add combine (or finish identity)
          (cond-> (vec traits) (nil? finish) (conj Collector$Characteristics/IDENTITY_FINISH))))

(extend-class Collector
  (^:static ^Collector of [^Supplier start ^BiConsumer add ^BinaryOperator combine ^Collector$Characteristics/1 traits]
    (run! #(Objects/requireNonNull %) [start add combine traits])
    (collector-of start add combine nil traits))
  (^:static ^Collector of [^Supplier start ^BiConsumer add ^BinaryOperator combine ^Function finish
                           ^Collector$Characteristics/1 traits]
    (run! #(Objects/requireNonNull %) [start add combine finish traits])
    (collector-of start add combine finish traits)))
