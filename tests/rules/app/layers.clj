(ns app.layers
  (:require [app.report :as report]))

(defn -main [& _]
  (println (report/describe 3))
  (println (report/twice 4)))
