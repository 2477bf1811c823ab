(ns bench.data-json
  "The published library data.json, which writes a page of orders such as a web
  API returns, and reads it back with string keys and with keywords."
  (:require [bench.harness :as harness]
            [bench.orders :as orders]
            [clojure.data.json :as json]))

(defn round-trip [page]
  (let [text (json/write-str page)
        plain (json/read-str text)
        keyed (json/read-str text :key-fn keyword)]
    [(count text)
     (count (get plain "orders"))
     (transduce (comp (mapcat :items) (map :quantity)) + (:orders keyed))]))

(defn run [pages]
  (reduce (fn [totals n] (mapv + totals (round-trip (assoc orders/page :number n))))
          [0 0 0]
          (range pages)))

(defn -main [& args]
  (harness/main run 100 args))
