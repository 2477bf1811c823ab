(ns java.util.list
  (:require [kiln.class :refer [extend-class]])
  (:import (java.util ArrayList Arrays Collection Collections List Objects)))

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
