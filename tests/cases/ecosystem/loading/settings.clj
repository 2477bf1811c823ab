(ns ecosystem.loading.settings
  "Counts its loads."
  (:require [clojure.string :as string]))

(System/setProperty "loading.count" (str (inc (parse-long (System/getProperty "loading.count" "0")))))

(defonce first-count (System/getProperty "loading.count"))

(defn title [] "plain")

(defn describe [] (string/upper-case (title)))
