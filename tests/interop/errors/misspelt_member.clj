(ns errors.misspelt-member
  (:include "vector"))

(defn f []
  (let [v (#cpp (std.vector int))]
    (.sizee v)))
