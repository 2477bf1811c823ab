(ns java.util.abstract-list
  (:require [java.util.abstract-collection :refer [advance-to remove-first unsupported]]
            [kiln.class :refer [defclass]])
  (:import (java.util AbstractCollection$Methods Collection ConcurrentModificationException Iterator List
                      ListIterator NoSuchElementException Objects)))

(defn same-items?
  "Whether two iterators give as many items, and `same?` holds for each pair."
  [^Iterator one ^Iterator other same?]
  (if (and (.hasNext one) (.hasNext other))
    (and (same? (.next one) (.next other)) (recur one other same?))
    (not (or (.hasNext one) (.hasNext other)))))

(defn ordered-hash ^long [^Iterable items]
  (let [iterator (.iterator items)]
    (loop [code 1]
      (if (.hasNext iterator)
        (recur (unchecked-add (unchecked-multiply 31 code) (Objects/hashCode (.next iterator))))
        (long (unchecked-int code))))))

(defn- check-position [^List items ^long index]
  (when (or (neg? index) (> index (.size items)))
    (throw (IndexOutOfBoundsException. (str "Index: " index ", Size: " (.size items))))))

;; `changes` is a function that gives the list's modCount.
(defn- check-unchanged [changes ^long expected]
  (when-not (== expected (long (changes))) (throw (ConcurrentModificationException.))))

(defn- item-at [^List items ^long index]
  (try (.get items index)
       (catch IndexOutOfBoundsException cause (throw (NoSuchElementException. cause)))))

(defmacro ^:private at-last-item
  "In a cursor, makes a change at the index of the item that it gave last."
  [change]
  `(do (when (neg? ~'last-index) (throw (IllegalStateException.)))
       (check-unchanged ~'changes ~'expected)
       (try ~change
            (catch IndexOutOfBoundsException _# (throw (ConcurrentModificationException.))))
       (set! ~'expected (long (~'changes)))))

(defclass ^:final java.util.AbstractList$Cursor
  [^List items changes ^:unsynchronized-mutable ^long position ^:unsynchronized-mutable ^long last-index
   ^:unsynchronized-mutable ^long expected]
  ListIterator
  (new [_ ^List items changes ^long position]
    (set! last-index -1)
    (set! expected (long (changes))))

  (hasNext [_] (not (== position (.size items))))
  (hasPrevious [_] (pos? position))
  (nextIndex [_] position)
  (previousIndex [_] (dec position))
  (next [_]
    (check-unchanged changes expected)
    (let [item (item-at items position)]
      (set! last-index position)
      (set! position (inc position))
      item))
  (previous [_]
    (check-unchanged changes expected)
    (let [item (item-at items (dec position))]
      (set! position (dec position))
      (set! last-index position)
      item))
  (set [_ item] (at-last-item (.set items last-index item)))
  (remove [_]
    (at-last-item (.remove items (int last-index)))
    (set! position last-index)
    (set! last-index -1))
  (add [_ item]
    (check-unchanged changes expected)
    (.add items position item)
    (set! expected (long (changes)))
    (set! position (inc position))
    (set! last-index -1)))

(defclass ^:interface java.util.AbstractList$Methods []
  List AbstractCollection$Methods
  (indexOf [this wanted]
    (let [^ListIterator cursor (.listIterator this)]
      (if (advance-to [item cursor] (Objects/equals wanted item)) (.previousIndex cursor) -1)))
  (lastIndexOf [this wanted]
    (let [^ListIterator cursor (.listIterator this (.size this))]
      (loop []
        (cond (not (.hasPrevious cursor)) -1
              (Objects/equals wanted (.previous cursor)) (.nextIndex cursor)
              :else (recur)))))
  (listIterator [this] (.listIterator this 0))
  (equals [this other]
    (or (identical? this other)
        (and (instance? List other)
             (same-items? (.listIterator this) (.iterator ^List other) #(Objects/equals %1 %2)))))
  (hashCode [this] (ordered-hash this))

  (add [this item] (.add this (.size this) item) true)
  (clear [this] (.removeRange this 0 (.size this)))
  (^void removeRange [this ^int start ^int end]
    (let [^ListIterator cursor (.listIterator this start)]
      (dotimes [_ (- end start)]
        (.next cursor)
        (.remove cursor)))))

(declare sub-list)

(defclass ^:abstract java.util.AbstractList [^:public ^:unsynchronized-mutable ^int modCount]
  AbstractList$Methods
  (new [_])
  (iterator [this] (AbstractList$Cursor. this (fn [] modCount) 0))
  (listIterator [this ^int index]
    (check-position this index)
    (AbstractList$Cursor. this (fn [] modCount) index))
  (subList [this ^int start ^int end] (sub-list this (fn [] modCount) start end))

  (set [_ ^int _index _item] (unsupported))
  (add [_ ^int _index _item] (unsupported))
  (remove [_ ^int _index] (unsupported))
  (^boolean remove [this unwanted] (remove-first this unwanted))
  (addAll [this ^int index ^Collection items]
    (check-position this index)
    (let [iterator (.iterator items)]
      (loop [position (long index)]
        (if (.hasNext iterator)
          (do (.add this position (.next iterator))
              (recur (inc position)))
          (> position index))))))

(defmacro ^:private resizing
  "In a view, makes a change to the whole list that adds `growth` items, and gives its result."
  [growth change]
  `(do (check-unchanged ~'changes ~'modCount)
       (let [result# ~change]
         (set! ~'modCount (int (~'changes)))
         (set! ~'length (+ ~'length ~growth))
         result#)))

(defclass ^:final java.util.AbstractList$View
  [^AbstractList$Methods whole changes ^long offset ^:unsynchronized-mutable ^long length]
  :extends AbstractList
  (new [_ ^AbstractList$Methods whole changes ^long offset ^long length] (set! modCount (int (changes))))
  (size [_] (check-unchanged changes modCount) length)
  (get [this ^int index] (.get whole (+ offset (Objects/checkIndex index (.size this)))))
  (set [this ^int index item] (.set whole (+ offset (Objects/checkIndex index (.size this))) item))
  (add [this ^int index item]
    (check-position this index)
    (resizing 1 (.add whole (+ offset index) item)))
  (remove [this ^int index]
    (resizing -1 (.remove whole (int (+ offset (Objects/checkIndex index (.size this)))))))
  (removeRange [_ ^int start ^int end] (resizing (- start end) (.removeRange whole (+ offset start) (+ offset end)))))

(defn sub-list [^AbstractList$Methods whole changes ^long start ^long end]
  (cond (neg? start) (throw (IndexOutOfBoundsException. (str "fromIndex = " start)))
        (> end (.size whole)) (throw (IndexOutOfBoundsException. (str "toIndex = " end)))
        (> start end) (throw (IllegalArgumentException. (str "fromIndex(" start ") > toIndex(" end ")")))
        :else (AbstractList$View. whole changes start (- end start))))
