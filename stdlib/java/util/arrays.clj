(ns java.util.arrays
  "The members of Arrays that are not in C++."
  (:require [java.util.function.templates :refer [for-kinds with-primitive-members]]
            [java.util.stream.cursor :as cursor]
            [java.util.stream.streams :as streams]
            [kiln.class :refer [extend-class]])
  (:import (java.util Arrays Comparator Objects Spliterator Spliterator$OfDouble Spliterator$OfInt Spliterator$OfLong)
           (java.util.function BinaryOperator DoubleBinaryOperator IntBinaryOperator IntFunction IntToDoubleFunction
                               IntToLongFunction IntUnaryOperator LongBinaryOperator)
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

(defn- check-range [array ^long from ^long to]
  (when (> from to) (throw (IllegalArgumentException. (str "fromIndex(" from ") > toIndex(" to ")"))))
  (cursor/check-slice (count (Objects/requireNonNull array)) from to))

(for-kinds [Boolean Byte Char Short Int Long Float Double Object]
  (defn- xxx-slice ^xxxs [^xxxs array from to]
    (check-range array from to)
    (Arrays/copyOfRange array (int from) (int to)))

  (extend-class Arrays
    (^:static ^boolean equals [^xxxs a ^int a-from ^int a-to ^xxxs b ^int b-from ^int b-to]
      (Arrays/equals (xxx-slice a a-from a-to) (xxx-slice b b-from b-to)))
    (^:static ^int mismatch [^xxxs a ^int a-from ^int a-to ^xxxs b ^int b-from ^int b-to]
      (Arrays/mismatch (xxx-slice a a-from a-to) (xxx-slice b b-from b-to)))))

(for-kinds [Boolean Byte Char Short Int Long Float Double]
  (extend-class Arrays
    (^:static ^int compare [^xxxs a ^int a-from ^int a-to ^xxxs b ^int b-from ^int b-to]
      (Arrays/compare (xxx-slice a a-from a-to) (xxx-slice b b-from b-to)))))

(for-kinds [Byte Char Short Int Long Float Double]
  (extend-class Arrays
    (^:static ^void parallelSort [^xxxs array] (Arrays/sort array))
    (^:static ^void parallelSort [^xxxs array ^int from ^int to] (Arrays/sort array from to))))

(defn- compared
  "Compares two arrays item by item. Nil comes first, and a prefix before what it begins."
  [a b compare-items]
  (cond (identical? a b) 0
        (nil? a) -1
        (nil? b) 1
        :else (or (some #(when-not (zero? %) %) (map compare-items a b)) (- (count a) (count b)))))

(defn- unsigned-difference [mask] (fn [x y] (- (bit-and x mask) (bit-and y mask))))
(defn- byte-order [] (unsigned-difference 0xFF))
(defn- short-order [] (unsigned-difference 0xFFFF))
(defn- int-order [] #(Integer/compareUnsigned %1 %2))
(defn- long-order [] #(Long/compareUnsigned %1 %2))

(for-kinds [Byte Short Int Long]
  (extend-class Arrays
    (^:static ^int compareUnsigned [^xxxs a ^xxxs b] (compared a b (xxx-order)))
    (^:static ^int compareUnsigned [^xxxs a ^int a-from ^int a-to ^xxxs b ^int b-from ^int b-to]
      (Arrays/compareUnsigned (xxx-slice a a-from a-to) (xxx-slice b b-from b-to)))))

(defmacro ^:private fill-with [array f method]
  `(do (Objects/requireNonNull ~f)
       (dotimes [index# (alength ~array)] (aset ~array index# (. ~f ~method index#)))))

(defmacro ^:private accumulate [array from to f method]
  `(do (Objects/requireNonNull ~f)
       (check-range ~array ~from ~to)
       (doseq [index# (range (inc ~from) ~to)]
         (aset ~array index# (. ~f ~method (aget ~array (dec index#)) (aget ~array index#))))))

(for-kinds [Int Long Double]
  (extend-class Arrays
    (^:static ^void parallelPrefix [^xxxs array ^XxxBinaryOperator f] (accumulate array 0 (alength array) f applyAsXxx))
    (^:static ^void parallelPrefix [^xxxs array ^int from ^int to ^XxxBinaryOperator f]
      (accumulate array from to f applyAsXxx))))

(for-kinds [setAll parallelSetAll]
  (extend-class Arrays
    (^:static ^void Xxx [^objects array ^IntFunction f] (fill-with array f apply))
    (^:static ^void Xxx [^ints array ^IntUnaryOperator f] (fill-with array f applyAsInt))
    (^:static ^void Xxx [^longs array ^IntToLongFunction f] (fill-with array f applyAsLong))
    (^:static ^void Xxx [^doubles array ^IntToDoubleFunction f] (fill-with array f applyAsDouble))))

(extend-class Arrays
  (^:static ^void parallelPrefix [^objects array ^BinaryOperator f] (accumulate array 0 (alength array) f apply))
  (^:static ^void parallelPrefix [^objects array ^int from ^int to ^BinaryOperator f]
    (accumulate array from to f apply))
  (^:static ^void parallelSort [^Comparable/1 array] (Arrays/sort ^objects array))
  (^:static ^void parallelSort [^Comparable/1 array ^int from ^int to] (Arrays/sort ^objects array from to))
  (^:static ^void parallelSort [^objects array ^Comparator order] (Arrays/sort array order))
  (^:static ^void parallelSort [^objects array ^int from ^int to ^Comparator order] (Arrays/sort array from to order))

  (^:static ^int binarySearch [^objects array ^int from ^int to wanted ^Comparator order]
    (let [found (Arrays/binarySearch (object-slice array from to) wanted order)]
      (if (neg? found) (- found from) (+ found from))))
  (^:static ^int compare [^objects a ^objects b ^Comparator order]
    (Objects/requireNonNull order)
    (compared a b #(Objects/compare %1 %2 order)))
  (^:static ^boolean equals [^objects a ^objects b ^Comparator order] (zero? (Arrays/compare a b order)))
  (^:static ^int mismatch [^objects a ^objects b ^Comparator order]
    (let [same (count (take-while zero? (map #(Objects/compare %1 %2 order) a b)))]
      (if (== same (alength a) (alength b)) -1 same)))
  (^:static ^objects copyOf [^objects array ^int length ^Class array-class]
    (let [copy (make-array (.getComponentType array-class) length)]
      (System/arraycopy array 0 copy 0 (min length (alength array)))
      copy))
  (^:static ^objects copyOfRange [^objects array ^int from ^int to ^Class array-class]
    (Arrays/copyOf (Arrays/copyOfRange array from to) (- to from) array-class)))
