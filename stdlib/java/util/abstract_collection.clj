(ns java.util.abstract-collection
  (:require [kiln.class :refer [defclass]])
  (:import (java.util ArrayList Collection Iterator Objects)))

(defmacro unsupported [] `(throw (UnsupportedOperationException.)))

(defmacro advance-to
  "Moves an iterator just past the first item for which `test` holds, and tells whether there was one."
  [[item iterator] test]
  `(let [^Iterator iterator# ~iterator]
     (loop []
       (if (.hasNext iterator#)
         (let [~item (.next iterator#)] (if ~test true (recur)))
         false))))

(defmacro do-items
  "As doseq, but it never asks the iterator for an item before its turn."
  [[item items] & body]
  `(advance-to [~item (.iterator ~items)] (do ~@body false)))

(defn remove-where [^Collection items unwanted?]
  (let [iterator (.iterator items)]
    (loop [changed? false]
      (if (advance-to [item iterator] (unwanted? item))
        (do (.remove iterator) (recur true))
        changed?))))

(defn change-by-each
  "Calls `change` on every item, and tells whether any call gave true."
  [change ^Collection items]
  (let [changed? (volatile! false)]
    (do-items [item items] (when (change item) (vreset! changed? true)))
    @changed?))

(defn remove-first [^Collection items unwanted]
  (let [iterator (.iterator items)]
    (and (advance-to [item iterator] (Objects/equals unwanted item))
         (do (.remove iterator) true))))

(defn listing
  "The texts that `describe` gives for the items, with commas between them."
  ^String [^Iterable items describe]
  (let [texts (ArrayList.)]
    (do-items [item items] (.add texts (describe item)))
    (String/join ", " texts)))

(defn copy ^ArrayList [^Collection items]
  (let [copied (ArrayList.)]
    (do-items [item items] (.add copied item))
    copied))

;; The definition of a built-in class inherits nothing from that of its superclass. So the methods that
;; several have in common are the defaults of an interface.
(defclass ^:interface java.util.AbstractCollection$Methods []
  Collection
  (isEmpty [this] (zero? (.size this)))
  (contains [this wanted] (advance-to [item (.iterator this)] (Objects/equals wanted item)))
  (containsAll [this ^Collection items] (not (advance-to [item (.iterator items)] (not (.contains this item)))))
  (toArray [this] (.toArray (copy this)))
  (^objects toArray [this ^objects array] (.toArray (copy this) array))
  (toString [this] (str "[" (listing this #(if (identical? % this) "(this Collection)" (Objects/toString %))) "]"))

  (add [_ _item] (unsupported))
  (addAll [this ^Collection items] (change-by-each #(.add this %) items))
  (^boolean remove [this unwanted] (remove-first this unwanted))
  (removeAll [this ^Collection items]
    (Objects/requireNonNull items)
    (remove-where this #(.contains items %)))
  (retainAll [this ^Collection items]
    (Objects/requireNonNull items)
    (remove-where this #(not (.contains items %))))
  (clear [this] (remove-where this any?)))

(defclass ^:abstract java.util.AbstractCollection [] AbstractCollection$Methods)
