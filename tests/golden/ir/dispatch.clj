(ns ir.dispatch
  "Protocol calls and unhinted host calls test for their likely targets first.")

(defprotocol Sized
  (size [this]))

(deftype Box [n]
  Sized
  (size [_] n))

(defn size-of [x] (size x))

(defn initial [s] (.charAt s 0))
