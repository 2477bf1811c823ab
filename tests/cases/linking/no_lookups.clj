(ns linking.no-lookups
  "Looks nothing up. Its unhinted calls link only the members of their names.")

(defn -main []
  (doseq [items [[1 2] (java.util.ArrayList. [3])]]
    (prn (.size items) (.contains items 3))))
