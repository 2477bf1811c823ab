(ns errors.unknown-type
  (:include "vector"))

(defn f [] (cpp/box (cpp/new (std.vectr int))))
