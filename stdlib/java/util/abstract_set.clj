(ns java.util.abstract-set
  (:require [java.util.abstract-collection :refer [change-by-each remove-where]]
            [kiln.class :refer [defclass]])
  (:import (java.util AbstractCollection$Methods Collection Objects Set)))

(defn sum-of-hashes ^long [^Iterable items]
  (let [iterator (.iterator items)]
    (loop [sum 0]
      (if (.hasNext iterator)
        (recur (unchecked-add sum (Objects/hashCode (.next iterator))))
        (long (unchecked-int sum))))))

(defclass ^:abstract java.util.AbstractSet []
  AbstractCollection$Methods
  (equals [this other]
    (or (identical? this other)
        (and (instance? Set other)
             (== (.size this) (.size ^Set other))
             (try (.containsAll this ^Set other)
                  (catch ClassCastException _ false)
                  (catch NullPointerException _ false)))))
  (hashCode [this] (sum-of-hashes this))
  (removeAll [this ^Collection items]
    (if (> (.size this) (.size items))
      (change-by-each #(.remove this %) items)
      (remove-where this #(.contains items %)))))
