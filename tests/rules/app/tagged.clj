(ns app.tagged
  "Uses a tag from the data_readers.clj of a dependency, in its source and at run time."
  (:require [app.points :as points]))

(defn -main [& _]
  (prn points/origin #app/point [1 2])
  (prn (read-string "#app/point [3 4]") (get *data-readers* 'app/point)))
