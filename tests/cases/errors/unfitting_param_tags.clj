(ns errors.unfitting-param-tags)

(defn -main [& _]
  (println (^[String] Math/abs -1)))
