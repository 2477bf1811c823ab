(ns errors.pointer-boxed
  (:include "cstdint"))

(cpp/raw "struct Point { int x; int y; int Sum() const { return x + y; } };")

(defn f []
  (let [p (cpp/Point. 1 2)]
    (cpp/box (cpp/& (.-x p)))))
