(ns java.util.list
  (:require [kiln.class :refer [defclass extend-class]])
  (:import (java.util AbstractList ArrayList Arrays Collection Collections List Objects RandomAccess)))

(defmacro with-every-of
  "Adds to a class form the static methods `of`, for up to ten groups of `group-size` arguments.
  They give `make` a vector of the arguments."
  [make group-size [_ class-name :as class-form]]
  `(~@class-form
    ~@(for [n (range 11), :let [params (mapv #(symbol (str "argument" %)) (range (* n group-size)))]]
        (list (with-meta 'of {:static true, :tag class-name}) params (list make params)))))

(defn- fixed-list [^Collection items]
  (let [copied (ArrayList. items)]
    (run! #(Objects/requireNonNull %) copied)
    (Collections/unmodifiableList copied)))

(with-every-of fixed-list 1
  (extend-class List
    (^:static ^List of [^objects items] (fixed-list (Arrays/asList items)))
    (^:static ^List copyOf [^Collection items] (fixed-list items))))

(defn- mirrored ^long [^long index ^long size] (- size 1 (Objects/checkIndex index size)))

(defclass Reversed [^List items]
  :extends AbstractList
  (size [_] (.size items))
  (get [_ index] (.get items (mirrored index (.size items))))
  (set [_ index item] (.set items (mirrored index (.size items)) item))
  (add [_ ^int index item] (.add items (mirrored index (inc (.size items))) item))
  (remove [_ ^int index] (.remove items (int (mirrored index (.size items))))))

(defclass ^:final ReversedRandomAccess []
  :extends Reversed
  RandomAccess
  (new [_ ^List items] (super/new items)))

(extend-class List
  (^List reversed [this]
    (cond (instance? Reversed this) (.-items ^Reversed this)
          (instance? RandomAccess this) (ReversedRandomAccess. this)
          :else (Reversed. this))))
