(ns geo.broken)

(defn f [] (misspelt 1))
