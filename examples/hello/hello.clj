(ns hello
  "Greets whoever is named on the command line, or the world.")

(defn greeting [who]
  (str "Hello, " who "!"))

(defn -main [& args]
  (println (greeting (or (first args) "world"))))
