(ns errors.pointer-leaves-turn
  (:include "cstdint"))

(cpp/raw "struct Point { int x; int y; int Sum() const { return x + y; } };")

(defn f []
  (loop [previous (#cpp (:* Point))]
    (let [p (cpp/Point. 1 2)]
      (recur (cpp/& p)))))
