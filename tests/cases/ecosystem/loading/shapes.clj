(ns ecosystem.loading.shapes
  "Requires, after some definitions and inside a function, namespaces that require it back.")

(defprotocol Shape
  (area [shape]))

(require '[ecosystem.loading.extra-shapes :as extra])

(defn unit-square [] (extra/->Square 1))

(defn describe [shape]
  (require 'ecosystem.loading.descriptions)
  ((resolve 'ecosystem.loading.descriptions/describe) shape))
