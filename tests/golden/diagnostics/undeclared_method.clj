(ns diagnostics.undeclared-method)

(defprotocol Shape
  (perimeter [this]))

(defrecord Square [side]
  Shape
  (perimetre [_] (* 4 side)))
