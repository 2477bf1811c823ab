(ns errors.missing-header
  (:include "no/such.h"))

(defn f [] 1)
