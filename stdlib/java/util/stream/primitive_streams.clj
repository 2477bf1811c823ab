(ns java.util.stream.primitive-streams
  "The static and default methods of IntStream, LongStream and DoubleStream."
  (:require [java.util.function.templates :refer [as-fn for-kinds]]
            [java.util.stream.cursor :as cursor]
            [java.util.stream.pipeline :as pipeline]
            [java.util.stream.streams :as streams]
            [java.util.stream.views :as views]
            [kiln.class :refer [defclass extend-class]])
  (:import (java.util.function DoublePredicate DoubleSupplier DoubleUnaryOperator IntPredicate IntSupplier
                               IntUnaryOperator LongPredicate LongSupplier LongUnaryOperator)
           (java.util.stream DoubleStream DoubleStream$Builder DoubleStream$DoubleMapMultiConsumer IntStream
                             IntStream$Builder IntStream$IntMapMultiConsumer LongStream LongStream$Builder
                             LongStream$LongMapMultiConsumer)
           (java.util.stream.pipeline Builder)
           (java.util.stream.streams DoubleItems IntItems LongItems)))

(for-kinds [Int Long Double]
  (defn- xxx-plan [stream] (pipeline/plan-in stream views/xxx-cursor))

  (defn- iterate-xxxs [seed continue? operator]
    (let [f (as-fn operator XxxUnaryOperator applyAsXxx 1)]
      (streams/xxx-stream-of (cursor/iterated (views/xxx-item seed) continue? #(views/xxx-item (f %))))))

  (defclass ^:final XxxBuilder []
    :extends Builder
    XxxStream$Builder
    (accept [this x] (.append this (views/xxx-item x)))
    (build [this] (XxxItems. (.finish this))))

  (extend-class XxxStream$Builder
    (^XxxStream$Builder add [this ^xxx x] (.accept this x) this))

  (extend-class XxxStream
    (^:static ^XxxStream$Builder builder [] (XxxBuilder.))
    (^:static ^XxxStream empty [] (streams/xxx-stream-of (cursor/of-nothing)))
    (^:static ^XxxStream of [^xxx x] (streams/xxx-stream-of (cursor/of-item (views/xxx-item x))))
    (^:static ^XxxStream of [^xxxs array] (streams/xxx-stream-of (cursor/of-array cursor/fixed-order array)))
    (^:static ^XxxStream generate [^XxxSupplier supplier]
      (let [f (as-fn supplier XxxSupplier getAsXxx 0)]
        (streams/xxx-stream-of (cursor/generated #(views/xxx-item (f))))))
    (^:static ^XxxStream iterate [^xxx seed ^XxxUnaryOperator f] (iterate-xxxs seed any? f))
    (^:static ^XxxStream iterate [^xxx seed ^XxxPredicate p ^XxxUnaryOperator f]
      (iterate-xxxs seed (as-fn p XxxPredicate test 1) f))
    (^:static ^XxxStream concat [^XxxStream front ^XxxStream back]
      (XxxItems. (pipeline/concatenated front back views/xxx-cursor)))

    (^XxxStream takeWhile [this ^XxxPredicate p]
      (XxxItems. (pipeline/taken-while (xxx-plan this) (as-fn p XxxPredicate test 1))))
    (^XxxStream dropWhile [this ^XxxPredicate p]
      (XxxItems. (pipeline/dropped-while (xxx-plan this) (as-fn p XxxPredicate test 1))))
    (^XxxStream mapMulti [this ^XxxStream$XxxMapMultiConsumer mapper]
      (let [expand (as-fn mapper XxxStream$XxxMapMultiConsumer accept 2)]
        (XxxItems. (pipeline/expanded (xxx-plan this) #(expand %1 (views/xxx-emitter %2))))))))

(defn- closed-range [^long from ^long to]
  (if (== to Long/MAX_VALUE)
    (cursor/joined (cursor/of-range from to) (cursor/of-item to))
    (cursor/of-range from (inc to))))

(for-kinds [Int Long]
  (extend-class XxxStream
    (^:static ^XxxStream range [^xxx from ^xxx to] (streams/xxx-stream-of (cursor/of-range from to)))
    (^:static ^XxxStream rangeClosed [^xxx from ^xxx to] (streams/xxx-stream-of (closed-range from to)))))
