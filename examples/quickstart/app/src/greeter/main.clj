(ns greeter.main
  (:require [greeter.greeting :as greeting]))

(defn -main [& [language who]]
  (println (greeting/greet language (or who "world"))))
