(ns java.util.stream.streams
  "The classes that implement Stream, IntStream, LongStream and DoubleStream."
  (:require [java.util.function.templates :refer [as-fn copies for-kinds]]
            [java.util.optional-primitives]
            [java.util.stream.cursor :as cursor]
            [java.util.stream.pipeline :as pipeline]
            [java.util.stream.views :as views]
            [java.util.summary-statistics]
            [kiln.class :refer [defclass defclasses]])
  (:import (java.util ArrayList Arrays Comparator DoubleSummaryStatistics IntSummaryStatistics LongSummaryStatistics
                      Objects Optional OptionalDouble OptionalInt OptionalLong)
           (java.util.function BiConsumer BiFunction BinaryOperator Consumer DoubleBinaryOperator DoubleConsumer
                               DoubleFunction DoublePredicate DoubleToIntFunction DoubleToLongFunction
                               DoubleUnaryOperator Function IntBinaryOperator IntConsumer IntFunction IntPredicate
                               IntToDoubleFunction IntToLongFunction IntUnaryOperator LongBinaryOperator LongConsumer
                               LongFunction LongPredicate LongToDoubleFunction LongToIntFunction LongUnaryOperator
                               ObjDoubleConsumer ObjIntConsumer ObjLongConsumer Predicate Supplier ToDoubleFunction
                               ToIntFunction ToLongFunction)
           (java.util.stream Collector DoubleStream IntStream LongStream Stream)
           (java.util.stream.pipeline Pipeline Plan)
           (java.util.stream.views DoubleIterator DoubleSpliterator IntIterator IntSpliterator LongIterator
                                   LongSpliterator ObjectIterator ObjectSpliterator)))

(defmacro ^:private with-plan
  "Calls a function of java.util.stream.pipeline on the plan of `this`, once its other arguments are known to be good."
  [operation & arguments]
  (let [names (vec (repeatedly (count arguments) gensym))]
    `(let [~@(interleave names arguments)] (~operation (.consume ~'this) ~@names))))

(defn- sorted-by [^Comparator order]
  (fn [^ArrayList items] (cursor/of-list 0 (doto items (.sort order)))))

(defn- extreme
  "A function that gives the first of two items, unless `replace?` holds for their comparison."
  [^Comparator order replace?]
  (Objects/requireNonNull order)
  (fn [a b] (if (replace? (.compare order a b)) b a)))

(defn- optional [item] (Optional/of item))

(for-kinds [Int Long Double]
  (defn- optional-xxx [item] (OptionalXxx/of (xxx item)))
  (defn- sort-xxxs [items] (cursor/of-array 0 (doto (xxx-array items) (Arrays/sort))))
  (defn- xxx-operator [operator]
    (let [f (as-fn operator XxxBinaryOperator applyAsXxx 2)] #(views/xxx-item (f %1 %2)))))

(defmacro ^:private defstreams
  "Defines the four classes, each a pipeline with its own members. Xxx in the shared members is the class's kind, or
  nothing for Stream. Stream's members `to-primitives` come once for each primitive."
  [& {:keys [shared objects to-primitives primitives] :as members}]
  (let [stream-class (fn [class-name interface forms]
                       `(defclass ~(with-meta class-name {:final true}) [] :extends Pipeline ~interface
                          ~'(new [_ ^Plan planned] (super/new planned))
                          ~@forms))]
    `(defclasses
       ~(stream-class 'Items 'Stream (concat (copies [""] shared) objects (copies '[Int Long Double] to-primitives)))
       ~@(for [kind '[Int Long Double]]
           (stream-class (symbol (str kind "Items")) (symbol (str kind "Stream"))
                         (concat (copies [kind] (concat shared primitives)) (members (keyword kind))))))))

(defstreams
  :shared
  [(filter [this p] (XxxItems. (with-plan pipeline/filtered (as-fn p XxxPredicate test 1))))
   (peek [this action] (XxxItems. (with-plan pipeline/peeked (as-fn action XxxConsumer accept 1))))
   (distinct [this] (XxxItems. (with-plan pipeline/deduplicated)))
   (unordered [this] (XxxItems. (with-plan pipeline/unordered)))
   (limit [this n] (XxxItems. (pipeline/limited this n)))
   (skip [this n] (XxxItems. (pipeline/skipped this n)))
   (forEach [this action] (with-plan pipeline/for-each (as-fn action XxxConsumer accept 1)))
   (forEachOrdered [this action] (.forEach this action))
   (count [this] (with-plan pipeline/size))
   (findAny [this] (.findFirst this))
   (anyMatch [this p] (with-plan pipeline/any-match? (as-fn p XxxPredicate test 1)))
   (noneMatch [this p] (not (.anyMatch this p)))
   (allMatch [this p]
     (let [holds? (as-fn p XxxPredicate test 1)] (not (with-plan pipeline/any-match? #(not (holds? %))))))]

  :objects
  [(iterator [this] (ObjectIterator. (with-plan pipeline/as-cursor)))
   (spliterator [this] (ObjectSpliterator. (with-plan pipeline/as-cursor)))
   (map [this f] (Items. (with-plan pipeline/mapped (as-fn f Function apply 1))))
   (flatMap [this f] (Items. (with-plan pipeline/flattened (as-fn f Function apply 1) views/object-cursor)))
   (sorted [this] (Items. (with-plan pipeline/sorted true (sorted-by nil))))
   (sorted [this order] (Items. (with-plan pipeline/sorted false (sorted-by (Objects/requireNonNull order)))))
   (findFirst [this] (with-plan pipeline/find-first any? optional (Optional/empty)))
   (min [this order] (with-plan pipeline/fold-from-first (extreme order pos?) optional (Optional/empty)))
   (max [this order] (with-plan pipeline/fold-from-first (extreme order neg?) optional (Optional/empty)))
   (reduce [this f] (with-plan pipeline/fold-from-first (as-fn f BinaryOperator apply 2) optional (Optional/empty)))
   (reduce [this initial f] (with-plan pipeline/fold initial (as-fn f BinaryOperator apply 2)))
   (reduce [this initial f combiner]
     (Objects/requireNonNull combiner)
     (with-plan pipeline/fold initial (as-fn f BiFunction apply 2)))
   (collect [this ^Supplier supplier ^BiConsumer add ^BiConsumer combiner]
     (Objects/requireNonNull combiner)
     (with-plan pipeline/collect (.get supplier) (as-fn add BiConsumer accept 2)))
   (collect [this ^Collector collector]
     (let [container (.collect this (.supplier collector) (.accumulator collector) (reify BiConsumer))]
       (if (some #(= "IDENTITY_FINISH" (str %)) (.characteristics collector))
         container
         (.apply (.finisher collector) container))))
   (toArray [this] (.toArray (with-plan pipeline/to-list)))
   (^objects toArray [this ^IntFunction make-array]
     (let [items (with-plan pipeline/to-list), ^objects array (.apply make-array (.size items))]
       (when-not (== (alength array) (.size items))
         (throw (IllegalStateException. (str "Begin size " (.size items) " is not equal to fixed size "
                                             (alength array)))))
       (.toArray items array)))]

  :to-primitives
  [(mapToXxx [this f] (XxxItems. (with-plan pipeline/mapped-to-xxxs (as-fn f ToXxxFunction applyAsXxx 1))))
   (flatMapToXxx [this f] (XxxItems. (with-plan pipeline/flattened (as-fn f Function apply 1) views/xxx-cursor)))]

  :primitives
  [(iterator [this] (XxxIterator. (with-plan pipeline/as-cursor)))
   (spliterator [this] (XxxSpliterator. (with-plan pipeline/as-cursor)))
   (map [this f] (XxxItems. (with-plan pipeline/mapped-to-xxxs (as-fn f XxxUnaryOperator applyAsXxx 1))))
   (mapToObj [this f] (Items. (with-plan pipeline/mapped (as-fn f XxxFunction apply 1))))
   (boxed [this]
     (Items. (with-plan pipeline/staged 0 (fn [sink] (pipeline/passing [x sink] (sink (views/xxx-box x)))))))
   (flatMap [this f] (XxxItems. (with-plan pipeline/flattened (as-fn f XxxFunction apply 1) views/xxx-cursor)))
   (sorted [this] (XxxItems. (with-plan pipeline/sorted true sort-xxxs)))
   (findFirst [this] (with-plan pipeline/find-first any? optional-xxx (OptionalXxx/empty)))
   (min [this] (with-plan pipeline/fold-from-first #(Math/min (xxx %1) (xxx %2)) optional-xxx (OptionalXxx/empty)))
   (max [this] (with-plan pipeline/fold-from-first #(Math/max (xxx %1) (xxx %2)) optional-xxx (OptionalXxx/empty)))
   (reduce [this f] (with-plan pipeline/fold-from-first (xxx-operator f) optional-xxx (OptionalXxx/empty)))
   (reduce [this initial f] (with-plan pipeline/fold (views/xxx-item initial) (xxx-operator f)))
   (collect [this ^Supplier supplier ^ObjXxxConsumer add ^BiConsumer combiner]
     (Objects/requireNonNull combiner)
     (with-plan pipeline/collect (.get supplier) (as-fn add ObjXxxConsumer accept 2)))
   (summaryStatistics [this]
     (with-plan pipeline/collect (XxxSummaryStatistics.) #(.accept ^XxxSummaryStatistics %1 (xxx %2))))
   (average [this]
     (let [^XxxSummaryStatistics statistics (.summaryStatistics this)]
       (if (pos? (.getCount statistics)) (OptionalDouble/of (.getAverage statistics)) (OptionalDouble/empty))))
   (toArray [this] (xxx-array (with-plan pipeline/to-list)))]

  :Int
  [(sum [this] (unchecked-int (with-plan pipeline/sum-of-longs)))
   (asLongStream [this] (LongItems. (.consume this)))
   (asDoubleStream [this] (DoubleItems. (with-plan pipeline/mapped-to-doubles identity)))
   (mapToLong [this f] (LongItems. (with-plan pipeline/mapped-to-longs (as-fn f IntToLongFunction applyAsLong 1))))
   (mapToDouble [this f]
     (DoubleItems. (with-plan pipeline/mapped-to-doubles (as-fn f IntToDoubleFunction applyAsDouble 1))))]

  :Long
  [(sum [this] (with-plan pipeline/sum-of-longs))
   (asDoubleStream [this] (DoubleItems. (with-plan pipeline/mapped-to-doubles identity)))
   (mapToInt [this f] (IntItems. (with-plan pipeline/mapped-to-ints (as-fn f LongToIntFunction applyAsInt 1))))
   (mapToDouble [this f]
     (DoubleItems. (with-plan pipeline/mapped-to-doubles (as-fn f LongToDoubleFunction applyAsDouble 1))))]

  :Double
  [(sum [this] (.getSum ^DoubleSummaryStatistics (.summaryStatistics this)))
   (mapToInt [this f] (IntItems. (with-plan pipeline/mapped-to-ints (as-fn f DoubleToIntFunction applyAsInt 1))))
   (mapToLong [this f]
     (LongItems. (with-plan pipeline/mapped-to-longs (as-fn f DoubleToLongFunction applyAsLong 1))))])

(defn stream-of ^Stream [source] (Items. (pipeline/plan-of source)))

(defn stream-of-calls
  "A stream of the results of `next-item`, up to the first that is nil."
  ^Stream [next-item]
  (stream-of (cursor/of-calls next-item)))

(for-kinds [Int Long Double]
  (defn xxx-stream-of ^XxxStream [source] (XxxItems. (pipeline/plan-of source))))
