(ns geo.units)

(defn metres [centimetres] (/ centimetres #?(:cljs 0 :clj 100)))

(defn read-length [centimetres] (metres centimetres))
