(ns errors.iterator-leaves-let
  (:include "vector"))

(defn f []
  (let [it (let [v (#cpp (std.vector int) 3)] (.begin v))]
    (cpp/* it)))
