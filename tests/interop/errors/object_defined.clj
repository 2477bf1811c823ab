(ns errors.object-defined
  (:include "cstdint"))

(cpp/raw "struct Point { int x; int y; int Sum() const { return x + y; } };")

(def origin (cpp/Point. 0 0))
