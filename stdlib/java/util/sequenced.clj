(ns java.util.sequenced
  "What the collections that have an order, but no index, share."
  (:import (java.util ArrayList Collection Iterator NoSuchElementException)))

(defn present [item] (if (nil? item) (throw (NoSuchElementException.)) item))

(defn backward-iterator
  "It walks a copy of the items. To remove one it seeks its place with the collection's own iterator."
  ^Iterator [^Collection items]
  (let [copy (ArrayList. items), cursor (.listIterator copy (.size copy))]
    (reify Iterator
      (hasNext [_] (.hasPrevious cursor))
      (next [_] (.previous cursor))
      (remove [_]
        (.remove cursor)
        (let [own (.iterator items)]
          (dotimes [_ (inc (.nextIndex cursor))] (.next own))
          (.remove own))))))
