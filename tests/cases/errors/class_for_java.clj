(ns errors.class-for-java)

(gen-class :name errors.Greeter :methods [[greet [] String]])

(defn -main [& _]
  (println (.greet (errors.Greeter.))))
