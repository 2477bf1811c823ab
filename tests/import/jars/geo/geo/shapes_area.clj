(in-ns 'geo.shapes)

(defn area [{:keys [side]}] (* side side))
