(ns java.lang.iterable
  "The spliterator of any collection. A supplied method is chosen by the receiver's hint, so one serves them all."
  (:require [java.util.spliterator]
            [java.util.stream.cursor :as cursor]
            [java.util.stream.views]
            [kiln.class :refer [extend-class]])
  (:import (java.util Collection List SequencedCollection Set SortedSet Spliterator)
           (java.util.stream.cursor Deferred)
           (java.util.stream.views ObjectSpliterator)))

(defn- traits-of ^long [items]
  (bit-or (cond (instance? List items) cursor/sized
                (not (instance? Collection items)) 0
                (.startsWith (.getName (class items)) "java.util.concurrent.") Spliterator/CONCURRENT
                :else cursor/sized)
          (if (instance? Set items) cursor/distinct-items 0)
          (if (and (instance? SortedSet items) (nil? (.comparator ^SortedSet items))) cursor/sorted-items 0)
          (if (instance? SequencedCollection items) cursor/ordered 0)))

(extend-class Iterable
  (^Spliterator spliterator [this]
    (let [traits (traits-of this)
          size #(if (cursor/has? traits cursor/sized) (.size ^Collection this) cursor/unknown-size)]
      (ObjectSpliterator. (Deferred. traits #(cursor/of-iterator traits (size) (.iterator this)))))))
