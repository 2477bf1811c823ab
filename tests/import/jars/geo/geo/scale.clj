(ns geo.scale
  (:require [geo.units :as units]))

(defn doubled [centimetres] (* 2 (units/metres centimetres)))
