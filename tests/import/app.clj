(ns import.app
  (:require [clojure.java.io :as io]
            [geo.scale :as scale]
            [geo.shapes :as shapes :refer [defsquare]]
            [geo.units :as units]))

(defsquare tile 300)

(defn -main []
  (prn tile (shapes/area tile) (shapes/plot tile))
  (prn shapes/fast? shapes/native? shapes/async?)
  (prn (units/metres 50) (scale/doubled 50) #geo/cm 25 (read-string "#geo/cm 75"))
  (prn (shapes/built-in-colours) (slurp (io/resource "geo/colours.edn")) (shapes/template))
  ;; Through an atom, since inlined code takes the line of its call.
  (try (@(atom shapes/fail))
       (catch Exception e
         (let [frame (first (filter #(.startsWith (.getClassName %) "geo.") (.getStackTrace e)))]
           (prn (.getFileName frame) (.getLineNumber frame))))))
