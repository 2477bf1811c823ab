(ns ir.dispatch
  "Protocol calls test for the unit's own types, or have a cache. A multimethod's call is taken apart.")

(defprotocol Sized
  (size [this]))

(deftype Box [n]
  Sized
  (size [_] n))

(defn size-of [x] (size x))

(defprotocol Named
  (label [this]))

(defn label-of [x] (label x))

(defmulti area :kind)

(defn area-of [x] (area x))
