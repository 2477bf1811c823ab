(ns java.util.abstract-sequential-list
  (:require [java.util.abstract-collection :refer [change-by-each remove-first]]
            [java.util.abstract-list :refer [sub-list]]
            [kiln.class :refer [defclass]])
  (:import (java.util AbstractList$Methods Collection List ListIterator NoSuchElementException)))

(defn- with-cursor [^List items ^long index f]
  (try (f (.listIterator items index))
       (catch NoSuchElementException _ (throw (IndexOutOfBoundsException. (str "Index: " index))))))

(defclass ^:abstract java.util.AbstractSequentialList [^:public ^:unsynchronized-mutable ^int modCount]
  AbstractList$Methods
  (new [_])
  (iterator [this] (.listIterator this))
  (subList [this ^int start ^int end] (sub-list this (fn [] modCount) start end))
  (get [this ^int index] (with-cursor this index (fn [^ListIterator cursor] (.next cursor))))
  (set [this ^int index item]
    (with-cursor this index (fn [^ListIterator cursor] (let [old (.next cursor)] (.set cursor item) old))))
  (remove [this ^int index]
    (with-cursor this index (fn [^ListIterator cursor] (let [old (.next cursor)] (.remove cursor) old))))
  (^boolean remove [this unwanted] (remove-first this unwanted))
  (add [this ^int index item] (with-cursor this index (fn [^ListIterator cursor] (.add cursor item))))
  (addAll [this ^int index ^Collection items]
    (with-cursor this index (fn [^ListIterator cursor] (change-by-each #(do (.add cursor %) true) items)))))
