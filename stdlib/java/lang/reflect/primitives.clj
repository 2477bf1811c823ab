(ns java.lang.reflect.primitives
  "The typed getters and setters of Array and Field, which may only widen a value."
  (:import (java.lang.reflect Array)))

(def kinds
  "The end of each method's name, its type, and the function that makes an array of that."
  '[[Boolean boolean boolean-array] [Byte byte byte-array] [Char char char-array] [Short short short-array]
    [Int int int-array] [Long long long-array] [Float float float-array] [Double double double-array]])

(defn hinted [symbol-name tag] (with-meta (symbol symbol-name) {:tag tag}))

(defn widened
  "The value as an element of the array `cell`, since a store applies Java's rules of widening."
  [value ^Class source-type cell]
  (when-not (.isPrimitive source-type) (throw (IllegalArgumentException. "argument type mismatch")))
  (Array/set cell 0 value)
  (Array/get cell 0))
