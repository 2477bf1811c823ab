(ns errors.variadic-needs-hint
  (:include "cstdio"))

(defn f [x] (cpp/printf "%ld" x))
