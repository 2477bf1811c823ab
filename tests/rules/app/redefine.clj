(ns app.redefine
  (:require [app.report :as report]
            [app.units :as units]))

(defn -main [& _]
  (with-redefs [units/suffix (constantly " centimetres")]
    (println (report/describe 1)))
  (println (report/describe 2)))
