(ns geo.units)

(defn metres [centimetres] (* centimetres 0.01))
