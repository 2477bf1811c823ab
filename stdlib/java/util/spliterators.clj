(ns java.util.spliterators
  "Spliterators over arrays and iterators, and the bases for a program's own."
  (:require [java.util.function.templates :refer [for-kinds with-primitive-members]]
            [java.util.spliterator]
            [java.util.stream.cursor :as cursor]
            [java.util.stream.views :as views]
            [kiln.class :refer [defclass]])
  (:import (java.util Collection Iterator Objects PrimitiveIterator$OfDouble PrimitiveIterator$OfInt
                      PrimitiveIterator$OfLong Spliterator Spliterator$OfDouble Spliterator$OfInt Spliterator$OfLong)
           (java.util.stream.cursor Cursor Deferred)
           (java.util.stream.views DoubleIterator DoubleSpliterator IntIterator IntSpliterator LongIterator
                                   LongSpliterator ObjectIterator ObjectSpliterator)))

(defn- with-size ^long [^long traits]
  (if (cursor/has? traits Spliterator/CONCURRENT) traits (bit-or traits cursor/sized)))

(defn- without-size ^long [^long traits] (bit-and-not traits cursor/sized))

(for-kinds [Int Long Double]
  (defn- xxx-items [^PrimitiveIterator$OfXxx items]
    (Objects/requireNonNull items)
    (reify Iterator
      (hasNext [_] (.hasNext items))
      (next [_] (views/xxx-item (.nextXxx items))))))

(with-primitive-members
  (defclass ^:final java.util.Spliterators []
    (^:private new [_])
    (^:static ^Spliterator emptySpliterator [] (ObjectSpliterator. (cursor/of-nothing)))
    (^:static ^Iterator iterator [^Spliterator items] (ObjectIterator. (views/object-cursor items)))
    (^:static ^Spliterator spliterator [^objects array ^int traits] (ObjectSpliterator. (cursor/of-array traits array)))
    (^:static ^Spliterator spliterator [^objects array ^int from ^int to ^int traits]
      (ObjectSpliterator. (cursor/of-array traits array from to)))
    (^:static ^Spliterator spliterator [^Collection items ^int traits]
      (Objects/requireNonNull items)
      (let [traits (with-size traits)]
        (ObjectSpliterator. (Deferred. traits #(cursor/of-iterator traits (.size items) (.iterator items))))))
    (^:static ^Spliterator spliterator [^Iterator items ^long size ^int traits]
      (ObjectSpliterator. (cursor/of-iterator (with-size traits) size items)))
    (^:static ^Spliterator spliteratorUnknownSize [^Iterator items ^int traits]
      (ObjectSpliterator. (cursor/of-iterator (without-size traits) cursor/unknown-size items))))

  (^:static ^Spliterator$OfXxx emptyXxxSpliterator [] (XxxSpliterator. (cursor/of-nothing)))
  (^:static ^PrimitiveIterator$OfXxx iterator [^Spliterator$OfXxx items] (XxxIterator. (views/xxx-cursor items)))
  (^:static ^Spliterator$OfXxx spliterator [^xxxs array ^int traits] (XxxSpliterator. (cursor/of-array traits array)))
  (^:static ^Spliterator$OfXxx spliterator [^xxxs array ^int from ^int to ^int traits]
    (XxxSpliterator. (cursor/of-array traits array from to)))
  (^:static ^Spliterator$OfXxx spliterator [^PrimitiveIterator$OfXxx items ^long size ^int traits]
    (XxxSpliterator. (cursor/of-iterator (with-size traits) size (xxx-items items))))
  (^:static ^Spliterator$OfXxx spliteratorUnknownSize [^PrimitiveIterator$OfXxx items ^int traits]
    (XxxSpliterator. (cursor/of-iterator (without-size traits) cursor/unknown-size (xxx-items items)))))

(defmacro ^:private defbase
  "An abstract spliterator, which splits by copying batches of its items."
  [class-name interface view cursor-of]
  `(defclass ~(with-meta class-name {:abstract true})
     ~'[^:unsynchronized-mutable ^long size ^int traits ^:unsynchronized-mutable ^Cursor batches]
     ~interface
     ~@'[(new [_ ^long size ^int traits]
           (when (cursor/has? traits Spliterator/SIZED) (set! traits (int (bit-or traits cursor/sized)))))
         (characteristics [_] traits)
         (estimateSize [_] size)]
     (~'trySplit [this#]
      (when-let [part# (.split (or ~'batches (set! ~'batches (~cursor-of this#))))]
        (set! ~'size (.estimate ~'batches))
        (new ~view part#)))))

(defbase java.util.Spliterators$AbstractSpliterator Spliterator ObjectSpliterator views/object-cursor)

(for-kinds [Int Long Double]
  (defbase java.util.Spliterators$AbstractXxxSpliterator Spliterator$OfXxx XxxSpliterator views/xxx-cursor))
