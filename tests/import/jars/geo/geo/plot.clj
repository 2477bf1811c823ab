(ns geo.plot)

(defn plot [{:keys [side]}] (apply str (repeat side "#")))
