(ns optimizer.value-flow.other)

(defn marker [] "marker")
(def markers ["marker"])
