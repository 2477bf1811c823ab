(ns errors.needs-hint
  (:include "string"))

(defn f [x] (cpp/std.to_string x))
