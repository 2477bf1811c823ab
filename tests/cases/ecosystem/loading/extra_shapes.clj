(ns ecosystem.loading.extra-shapes
  (:require [ecosystem.loading.shapes :as shapes]))

(defrecord Square [side]
  shapes/Shape
  (area [_] (* side side)))

(extend-protocol shapes/Shape
  Long
  (area [side] (shapes/area (->Square side))))
