(ns java-jars.cheshire-write
  "Cheshire, on Jackson's class files, writes a page of orders such as a web API returns."
  (:require [bench.harness :as harness]
            [bench.orders :as orders]
            [cheshire.core :as json]))

(defn run [pages]
  (transduce (map #(count (json/generate-string (assoc orders/page :number %)))) + (range pages)))

(defn -main [& args]
  (harness/main run 400 args))
