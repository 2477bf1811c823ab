(ns java.util.collection
  "The streams of collections and optionals. The optionals cannot have theirs in their own files, since streams need
  them. Any call of a method named `stream` loads this file."
  (:require [java.lang.iterable]
            [java.util.function.templates :refer [for-kinds]]
            [java.util.stream.cursor :as cursor]
            [java.util.stream.streams :as streams]
            [java.util.stream.views :as views]
            [kiln.class :refer [extend-class]])
  (:import (clojure.lang PersistentVector)
           (java.util Collection Optional OptionalDouble OptionalInt OptionalLong)
           (java.util.function IntFunction)
           (java.util.stream DoubleStream IntStream LongStream Stream)
           (java.util.stream.cursor Positions)))

(extend-class Collection
  (^Stream stream [this]
    (streams/stream-of (if (instance? PersistentVector this)
                         (Positions. cursor/fixed-order 0 (count this) this)
                         (views/object-cursor (.spliterator this)))))
  (^Stream parallelStream [this] (.parallel (.stream this)))
  (^objects toArray [this ^IntFunction make-array] (.toArray this ^objects (.apply make-array 0))))

(extend-class Optional
  (^Stream stream [this] (streams/stream-of (if (.isPresent this) (cursor/of-item (.get this)) (cursor/of-nothing)))))

(for-kinds [Int Long Double]
  (extend-class OptionalXxx
    (^XxxStream stream [this]
      (streams/xxx-stream-of
        (if (.isPresent this) (cursor/of-item (views/xxx-item (.getAsXxx this))) (cursor/of-nothing))))))
