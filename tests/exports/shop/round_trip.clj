(ns shop.round-trip
  "Calls C++ that calls another library's Clojure, and lets a C++ exception escape."
  (:include "tests/exports/till.h" "string"))

(defn -main []
  (print (cpp/RingUpOnThread 50))
  (cpp/std.stoi "none"))
