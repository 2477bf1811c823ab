(ns errors.pointer-in-lazy-seq
  (:include "vector"))

(defn f []
  (let [v (#cpp (std.vector int) 3)
        items (.data v)]
    (for [i (range 3)] (cpp/aget items i))))
