(ns bench.json-parse
  "Parses about a megabyte of JSON records, with string keys and with keywords:
  by kiln.json on Kiln, and by clojure.data.json on the JVM."
  (:require [bench.harness :as harness]
            [#?(:kiln kiln.json :clj clojure.data.json) :as json]))

(defn- record [i]
  {:id (* i 7919)
   :name (str "customer " i)
   :email (str "customer" i "@example.com")
   :active (even? i)
   :balance (/ (mod (* i 104729) 1000003) 100.0)
   :note (when (zero? (mod i 3)) "Asked for \"gift wrap\".\nDeliver to the café on the corner.")
   :tags (mapv #(str "tag-" (mod (* i %) 97)) (range (mod i 5)))
   :address {:street (str i " Long Lane") :city "Springfield" :position [(/ i 7.0) (/ i -13.0)]}
   :orders (mapv (fn [n] {:item (+ i n) :quantity (inc n) :price (+ 0.99 n)}) (range (mod i 4)))})

(def document (json/write-str (mapv record (range 3000))))

(defn run [size]
  (reduce (fn [total _]
            (+ total
               (transduce (map #(count (get % "orders"))) + (json/read-str document))
               (transduce (map :id) + (json/read-str document :key-fn keyword))))
          0
          (range size)))

(def default-size 10)

(defn -main [& args]
  (harness/main run default-size args))
