(ns java.util.arrays
  "The members of Arrays that are not in C++."
  (:require [java.util.function.templates :refer [with-primitive-members]]
            [java.util.stream.cursor :as cursor]
            [java.util.stream.streams :as streams]
            [kiln.class :refer [extend-class]])
  (:import (java.util Arrays Spliterator Spliterator$OfDouble Spliterator$OfInt Spliterator$OfLong)
           (java.util.stream DoubleStream IntStream LongStream Stream)
           (java.util.stream.views DoubleSpliterator IntSpliterator LongSpliterator ObjectSpliterator)))

(defn- items
  ([array] (cursor/of-array cursor/fixed-order array))
  ([array from to] (cursor/of-array cursor/fixed-order array from to)))

(with-primitive-members
  (extend-class Arrays
    (^:static ^Stream stream [^objects array] (streams/stream-of (items array)))
    (^:static ^Stream stream [^objects array ^int from ^int to] (streams/stream-of (items array from to)))
    (^:static ^Spliterator spliterator [^objects array] (ObjectSpliterator. (items array)))
    (^:static ^Spliterator spliterator [^objects array ^int from ^int to] (ObjectSpliterator. (items array from to))))

  (^:static ^XxxStream stream [^xxxs array] (streams/xxx-stream-of (items array)))
  (^:static ^XxxStream stream [^xxxs array ^int from ^int to] (streams/xxx-stream-of (items array from to)))
  (^:static ^Spliterator$OfXxx spliterator [^xxxs array] (XxxSpliterator. (items array)))
  (^:static ^Spliterator$OfXxx spliterator [^xxxs array ^int from ^int to] (XxxSpliterator. (items array from to))))
