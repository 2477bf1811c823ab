(ns java-jars.cheshire-read
  "Cheshire, on Jackson's class files, reads a page of orders with string keys and with keywords."
  (:require [bench.harness :as harness]
            [bench.orders :as orders]
            [cheshire.core :as json]))

(defn- read-twice [text]
  (+ (count (get (json/parse-string text) "orders"))
     (transduce (comp (mapcat :items) (map :quantity)) + (:orders (json/parse-string text true)))))

(defn run [pages]
  (transduce (map read-twice) + (repeat pages (json/generate-string orders/page))))

(defn -main [& args]
  (harness/main run 200 args))
