(ns java.util.stream.cursor
  "The sources of streams, and what is behind Kiln's spliterators.

  A cursor gives its items to a sink: a function of one item, whose result tells whether it wants another.
  Ints travel as longs, which need no box."
  (:require [java.util.spliterator]
            [kiln.class :refer [defclass]])
  (:import (java.util ArrayList Iterator Objects Spliterator)))

;; Sets of a spliterator's characteristics.
(def ^:const sized 0x4040)
(def ^:const ordered 0x10)
(def ^:const distinct-items 0x1)
(def ^:const sorted-items 0x4)
(def ^:const fixed-order 0x410)

(def ^:const unknown-size Long/MAX_VALUE)

(defn has? [^long traits ^long wanted] (not (zero? (bit-and traits wanted))))

(defclass ^:abstract Cursor [^:public ^long traits]
  ;; Gives true once no item is left, and false if the sink stopped it. It may then be called again.
  (^:abstract ^boolean feed [_ sink])
  (^:abstract ^long estimate [_])
  ;; Moves a first part of the items to a new cursor, or gives nil.
  (^:abstract ^Cursor split [_]))

;; The items are what `item-at` makes of the numbers in a range, or else those numbers.
(defclass ^:final Positions [^:unsynchronized-mutable ^long from ^long to item-at]
  :extends Cursor
  (new [_ ^long traits ^long from ^long to item-at] (super/new (bit-or traits sized)))
  (feed [_ sink]
    (let [end to, item-at item-at]
      ;; A whole vector is quicker walked than indexed.
      (if (and (zero? from) (vector? item-at) (== end (count item-at)))
        (reduce (fn [_ item] (set! from (unchecked-inc from)) (if (sink item) true (reduced false))) true item-at)
        (loop [position from]
          (or (>= position end)
              (let [following (unchecked-inc position)]
                (set! from following)
                (if (sink (if item-at (item-at position) position)) (recur following) false)))))))
  (estimate [_] (if (< from to) (let [size (unchecked-subtract to from)] (if (neg? size) unknown-size size)) 0))
  (split [this]
    (let [start from, middle (+ start (quot (.estimate this) 2))]
      (when (< start middle)
        (set! from middle)
        (Positions. traits start middle item-at)))))

(defn of-list ^Cursor [^long traits ^ArrayList items] (Positions. traits 0 (.size items) #(.get items (int %))))

(defn of-nothing ^Cursor [] (Positions. 0 0 0 nil))

(defn of-item ^Cursor [item] (Positions. fixed-order 0 1 (fn [_] item)))

(defn split-batch
  "A cursor of the next items that `feed` gives, at most `limit` of them, or nil."
  [feed ^long traits ^long limit]
  (let [items (ArrayList.)]
    (feed (fn [item] (.add items item) (< (.size items) limit)))
    (when-not (.isEmpty items) (of-list traits items))))

(defn larger-batch ^long [^long batch] (min (+ batch 1024) 0x2000000))

;; `supply` is a function that does what `feed` must.
(defclass ^:final Supply [^:unsynchronized-mutable ^long size supply ^:unsynchronized-mutable ^long batch]
  :extends Cursor
  (new [_ ^long traits ^long size supply] (super/new traits))
  (feed [_ sink] (boolean (supply sink)))
  (estimate [_] size)
  (split [_]
    (set! batch (larger-batch batch))
    (when-let [^Cursor part (when (> size 1) (split-batch supply traits batch))]
      (when-not (== size unknown-size) (set! size (- size (.estimate part))))
      part)))

;; It binds to its source only on first use.
(defclass ^:final Deferred [make ^:unsynchronized-mutable ^Cursor made]
  :extends Cursor
  (new [_ ^long traits make] (super/new traits))
  (^:private ^Cursor bound [_] (or made (set! made (make))))
  (feed [this sink] (.feed (.bound this) sink))
  (estimate [this] (.estimate (.bound this)))
  (split [this] (.split (.bound this))))

(defn feed-from [^Iterator iterator sink]
  (loop [] (if (.hasNext iterator) (and (sink (.next iterator)) (recur)) true)))

(defn of-iterator ^Cursor [^long traits ^long size iterator]
  (Objects/requireNonNull iterator)
  (Supply. traits size #(feed-from iterator %)))

(defn of-calls
  "The results of `next-item`, up to the first that is nil."
  ^Cursor [next-item]
  (Supply. (bit-or ordered Spliterator/NONNULL) unknown-size
           (fn [sink] (if-some [item (next-item)] (and (sink item) (recur sink)) true))))

(defn generated ^Cursor [next-item]
  (Supply. Spliterator/IMMUTABLE unknown-size (fn [sink] (while (sink (next-item))) false)))

(defn iterated ^Cursor [seed continue? successor]
  (let [latest (volatile! ::unstarted)]
    (Supply. fixed-order unknown-size
             (fn [sink]
               (let [previous @latest]
                 (or (identical? previous ::finished)
                     (let [item (if (identical? previous ::unstarted) seed (successor previous))]
                       (if (continue? item)
                         (and (sink (vreset! latest item)) (recur sink))
                         (do (vreset! latest ::finished) true)))))))))

(defn joined ^Cursor [^Cursor front ^Cursor back]
  (let [size (unchecked-add (.estimate front) (.estimate back))
        shared (bit-and-not (bit-and (.-traits front) (.-traits back)) distinct-items sorted-items)]
    (Supply. (if (neg? size) (bit-and-not shared sized) shared) (if (neg? size) unknown-size size)
             #(and (.feed front %) (.feed back %)))))

(defn of-range ^Cursor [^long from ^long to]
  (Positions. (bit-or fixed-order distinct-items sorted-items Spliterator/NONNULL) from to nil))

(defn check-slice [^long length ^long from ^long to]
  (when (> from to) (throw (ArrayIndexOutOfBoundsException. (str "origin(" from ") > fence(" to ")"))))
  (when (or (neg? from) (> to length))
    (throw (ArrayIndexOutOfBoundsException. (str "Array index out of range: " (if (neg? from) from to))))))

(defn of-array
  (^Cursor [traits array] (of-array traits array 0 (count (Objects/requireNonNull array))))
  (^Cursor [traits array from to]
   (check-slice (count (Objects/requireNonNull array)) from to)
   (Positions. traits from to
               (cond (instance? int/1 array) #(long (aget ^ints array %))
                     (instance? long/1 array) #(aget ^longs array %)
                     (instance? double/1 array) #(aget ^doubles array %)
                     :else #(aget ^objects array %)))))
