(ns diagnostics.method-arity)

(defprotocol Shape
  (scale [shape factor]))

(defrecord Circle [radius]
  Shape
  (scale [factor] (->Circle (* factor radius))))
