(ns app.report
  (:require [app.units :as units]))

(println "loading app.report")

(defn describe [metres]
  (units/with-suffix (units/centimetres metres)))

(defmacro twice
  "Expands to a call into app.units, which the caller's target does not depend on directly."
  [metres]
  `(* 2 (units/centimetres ~metres)))
