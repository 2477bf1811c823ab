;; A small script, whose time from start to exit `run startup` measures.
(ns script
  (:require [clojure.string :as string]))

(defn words [text]
  (string/split (string/lower-case text) #"\s+"))

(defn commonest [text]
  (->> (words text) frequencies (sort-by val >) (take 3)))

(defn -main [& arguments]
  (doseq [[word times] (commonest (string/join " " (cons "To be or not to be" arguments)))]
    (println word times)))

(apply -main *command-line-args*)
