(ns resident
  (:require [clojure.string :as str]))

(def megabyte (* 1024 1024))

(defn resident-megabytes
  "It leaves out the pages of files, such as the executable's own."
  []
  (let [[_ pages of-files] (map parse-long (str/split (slurp "/proc/self/statm") #"\s"))]
    (quot (* 4096 (- pages of-files)) megabyte)))
