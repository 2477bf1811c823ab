(ns ednq.path
  "Paths into nested data: like those of get-in, with a wildcard and indices from the end."
  (:require [clojure.edn :as edn]))

(def ^:private wildcard '*)

(defn parse
  "Returns the steps of a path such as \":users * :name\". The text \".\" has no steps."
  [text]
  (let [steps (edn/read-string (str "(" text "\n)"))]
    (cond
      (= steps '(.)) []
      (and (vector? (first steps)) (not (next steps))) (first steps)
      :else (vec steps))))

(defn- children
  "Returns the values that one step selects from a value. A step that does not fit selects none."
  [value step]
  (cond
    (tagged-literal? value) (recur (:form value) step)
    (not (coll? value)) nil
    (= step wildcard) (if (map? value) (vals value) value)
    (not (sequential? value)) (when (contains? value step)
                                [(get value step)])
    (int? step) (let [index (if (neg? step) (+ (count value) step) step)]
                  (when (< -1 index (count value))
                    [(nth value index)]))))

(defn select
  "Returns every value that the steps lead to."
  [steps value]
  (reduce (fn [found step] (mapcat #(children % step) found))
          [value]
          steps))
