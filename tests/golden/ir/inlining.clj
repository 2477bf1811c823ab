(ns ir.inlining
  "Small functions are inlined, core's too, and a map that is only read is never made.")

(defn point [x y]
  {:x x :y y})

(defn first-x [xs y]
  (:x (point (first xs) y)))
