(ns errors.macro-needs-cpp
  (:include "cstdlib"))

(defmacro at-build-time [] (cpp/abs -1))

(defn f [] (at-build-time))
