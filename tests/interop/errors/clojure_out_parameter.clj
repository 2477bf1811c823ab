(ns errors.clojure-out-parameter
  (:include "cmath"))

(defn f []
  (let [exponent 0]
    (cpp/frexp 8.0 (cpp/& exponent))))
