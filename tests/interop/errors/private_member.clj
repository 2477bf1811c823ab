(ns errors.private-member
  (:include "cstdint"))

(cpp/raw "class Safe { int code = 1; };")

(defn f [] (.-code (cpp/Safe.)))
