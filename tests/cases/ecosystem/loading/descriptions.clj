(ns ecosystem.loading.descriptions
  (:require [ecosystem.loading.shapes :refer [area]]))

(println "loading the descriptions")

(defn describe [shape] (str "an area of " (area shape)))
