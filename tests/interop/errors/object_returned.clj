(ns errors.object-returned
  (:include "cstdint"))

(cpp/raw "struct Point { int x; int y; int Sum() const { return x + y; } };")

(defn f []
  (let [p (cpp/Point. 1 2)]
    p))
