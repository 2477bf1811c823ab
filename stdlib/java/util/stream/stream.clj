(ns java.util.stream.stream
  "The static and default methods of Stream."
  (:require [java.util.function.templates :refer [as-fn for-kinds]]
            [java.util.stream.cursor :as cursor]
            [java.util.stream.gatherer :as gatherer]
            [java.util.stream.pipeline :as pipeline]
            [java.util.stream.streams :refer [stream-of]]
            [java.util.stream.views :as views]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.util Collections List Objects)
           (java.util.function BiConsumer Consumer Predicate Supplier UnaryOperator)
           (java.util.stream DoubleStream Gatherer IntStream LongStream Stream Stream$Builder)
           (java.util.stream.pipeline Builder)
           (java.util.stream.streams DoubleItems IntItems Items LongItems)))

(defn- plan-in [stream] (pipeline/plan-in stream views/object-cursor))

(defclass ^:final ItemsBuilder []
  :extends Builder
  Stream$Builder
  (accept [this item] (.append this item))
  (build [this] (Items. (.finish this))))

(extend-class Stream$Builder
  (^Stream$Builder add [this item] (.accept this item) this))

(extend-class Stream
  (^:static ^Stream$Builder builder [] (ItemsBuilder.))
  (^:static ^Stream empty [] (stream-of (cursor/of-nothing)))
  (^:static ^Stream of [item] (stream-of (cursor/of-item item)))
  (^:static ^Stream of [^objects items] (stream-of (cursor/of-array cursor/fixed-order items)))
  (^:static ^Stream ofNullable [item] (stream-of (if (nil? item) (cursor/of-nothing) (cursor/of-item item))))
  (^:static ^Stream generate [^Supplier supplier] (stream-of (cursor/generated (as-fn supplier Supplier get 0))))
  (^:static ^Stream iterate [seed ^UnaryOperator f]
    (stream-of (cursor/iterated seed any? (as-fn f UnaryOperator apply 1))))
  (^:static ^Stream iterate [seed ^Predicate p ^UnaryOperator f]
    (stream-of (cursor/iterated seed (as-fn p Predicate test 1) (as-fn f UnaryOperator apply 1))))
  (^:static ^Stream concat [^Stream front ^Stream back] (Items. (pipeline/concatenated front back views/object-cursor)))

  (^List toList [this] (Collections/unmodifiableList (pipeline/to-list (plan-in this))))
  (^Stream takeWhile [this ^Predicate p] (Items. (pipeline/taken-while (plan-in this) (as-fn p Predicate test 1))))
  (^Stream dropWhile [this ^Predicate p] (Items. (pipeline/dropped-while (plan-in this) (as-fn p Predicate test 1))))
  (^Stream gather [this ^Gatherer step]
    (Objects/requireNonNull step)
    (Items. (pipeline/staged (plan-in this) pipeline/all-but-order #(gatherer/sink-for step %))))
  (^Stream mapMulti [this ^BiConsumer mapper]
    (let [expand (as-fn mapper BiConsumer accept 2)]
      (Items. (pipeline/expanded (plan-in this) #(expand %1 (reify Consumer (accept [_ x] (%2 x)))))))))

(for-kinds [Int Long Double]
  (extend-class Stream
    (^XxxStream mapMultiToXxx [this ^BiConsumer mapper]
      (let [expand (as-fn mapper BiConsumer accept 2)]
        (XxxItems. (pipeline/expanded (plan-in this) #(expand %1 (views/xxx-emitter %2))))))))
