(ns async.pipeline
  "Parses lines in a pipeline of four, and sums the results."
  (:require [bench.harness :as harness]
            [clojure.core.async :as a :refer [<!! chan]]))

(defn- parse [^String line]
  (let [comma (.indexOf line ",")]
    {:user (subs line 0 comma) :amount (parse-long (subs line (inc comma)))}))

(defn run [n]
  (let [parsed (chan 16)]
    (a/pipeline 4 parsed (map parse) (a/to-chan! (map #(str "user" (mod % 7) "," %) (range n))))
    (<!! (a/reduce #(+ %1 (:amount %2)) 0 parsed))))

(defn -main [& args]
  (harness/main run 40000 args))
