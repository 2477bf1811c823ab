(ns errors.pointer-unboxed
  (:include "cstdlib"))

(defn f [] [(cpp/malloc 8)])
