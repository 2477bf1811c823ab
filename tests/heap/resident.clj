(ns resident
  (:require [clojure.string :as str]))

(def megabyte (* 1024 1024))

(defn resident-megabytes []
  (let [[_ pages] (str/split (slurp "/proc/self/statm") #" ")]
    (quot (* 4096 (parse-long pages)) megabyte)))
