(ns errors.double-for-int
  (:include "cctype"))

(defn f [] (cpp/toupper 1.5))
