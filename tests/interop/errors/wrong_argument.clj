(ns errors.wrong-argument
  (:include "cstdint"))

(cpp/raw "int Scale(int value, int factor); int Scale(double value);")

(defn f [] (cpp/Scale "one" 2))
