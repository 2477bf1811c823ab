(ns errors.object-in-data
  (:include "cstdint"))

(cpp/raw "struct Point { int x; int y; int Sum() const { return x + y; } };")

(defn f [points]
  (let [p (cpp/Point. 1 2)]
    (swap! points conj {:point p})))
