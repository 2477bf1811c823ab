(ns java.util.stream.views
  "Cursors as iterators and spliterators, and the reverse."
  (:require [java.util.function.templates :refer [as-fn for-kinds]]
            [java.util.spliterator :as spliterator]
            [java.util.stream.cursor :as cursor]
            [kiln.class :refer [defclass]])
  (:import (java.util Comparator Iterator NoSuchElementException PrimitiveIterator$OfDouble PrimitiveIterator$OfInt
                      PrimitiveIterator$OfLong Spliterator Spliterator$OfDouble Spliterator$OfInt Spliterator$OfLong)
           (java.util.function Consumer DoubleConsumer IntConsumer LongConsumer)
           (java.util.stream.cursor Cursor Deferred Supply)))

(defclass ObjectIterator [^Cursor source hold ^:unsynchronized-mutable held ^:unsynchronized-mutable ^boolean holding]
  Iterator
  (new [_ ^Cursor source] (set! hold (fn [item] (set! held item) false)))
  (^:final hasNext [_] (or holding (set! holding (not (.feed source hold)))))
  (^:final take [this]
    (when-not (.hasNext this) (throw (NoSuchElementException.)))
    (let [item held]
      (set! holding false)
      (set! held nil)
      item))
  (next [this] (.take this)))

(defn- give-one [^Cursor source action] (not (.feed source (fn [item] (action item) false))))
(defn- give-all [^Cursor source action] (.feed source (fn [item] (action item) true)))

(defclass ^:abstract View [^:public ^Cursor source]
  Spliterator
  (characteristics [_] (.-traits source))
  (estimateSize [_] (.estimate source))
  (^Comparator getComparator [_]
    (when-not (cursor/has? (.-traits source) cursor/sorted-items) (throw (IllegalStateException.)))))

(defclass ^:final ObjectSpliterator []
  :extends View
  (new [_ ^Cursor items] (super/new items))
  (tryAdvance [_ action] (give-one source (as-fn action Consumer accept 1)))
  (^void forEachRemaining [_ ^Consumer action] (give-all source (as-fn action Consumer accept 1)))
  (trySplit [_] (some-> (.split source) (ObjectSpliterator.))))

(defn- stepping
  "`advance` calls tryAdvance with a consumer of the right kind, which calls the function that it is given."
  [^Spliterator items advance]
  (let [traits (.characteristics items)
        custom-order? (and (cursor/has? traits cursor/sorted-items) (some? (.getComparator items)))
        feed (fn [sink]
               (let [wanted? (volatile! true), take! #(vreset! wanted? (sink %))]
                 (while (and (advance take!) @wanted?))
                 @wanted?))]
    (Deferred. (if custom-order? (bit-and-not traits cursor/sorted-items) traits)
               #(Supply. traits (.estimateSize items) feed))))

(defn object-cursor ^Cursor [^Spliterator items]
  (if (instance? ObjectSpliterator items)
    (.-source ^View items)
    (stepping items (fn [take!] (.tryAdvance items (reify Consumer (accept [_ item] (take! item))))))))

(defn int-item [x] (long (int x)))
(defn long-item [x] (long x))
(defn double-item [x] (double x))

(defn int-box [x] (Integer/valueOf (int x)))
(defn long-box [x] x)
(defn double-box [x] x)

(for-kinds [Int Long Double]
  (defclass ^:final XxxIterator []
    :extends ObjectIterator
    PrimitiveIterator$OfXxx
    (new [_ ^Cursor items] (super/new items))
    (nextXxx [this] (xxx (.take this)))
    (next [this] (xxx-box (.take this))))

  (defclass ^:final XxxSpliterator []
    :extends View
    Spliterator$OfXxx
    (new [_ ^Cursor items] (super/new items))
    (^boolean tryAdvance [_ ^XxxConsumer action] (give-one source (as-fn action XxxConsumer accept 1)))
    (^boolean tryAdvance [this ^Consumer action] (.tryAdvance this (spliterator/xxx-consumer action)))
    (^void forEachRemaining [_ ^XxxConsumer action] (give-all source (as-fn action XxxConsumer accept 1)))
    (^void forEachRemaining [this ^Consumer action] (.forEachRemaining this (spliterator/xxx-consumer action)))
    (trySplit [_] (some-> (.split source) (XxxSpliterator.))))

  (defn xxx-emitter ^XxxConsumer [emit] (reify XxxConsumer (accept [_ x] (emit (xxx-item x)))))

  (defn xxx-cursor ^Cursor [^Spliterator$OfXxx items]
    (if (instance? XxxSpliterator items)
      (.-source ^View items)
      (stepping items #(.tryAdvance items (xxx-emitter %))))))
