(ns errors.template-needs-hint
  (:include "utility"))

(defn f [x] (.-first (cpp/std.make_pair x 1)))
