(ns diagnostics.newcomer.report
  (:require [diagnostics.newcomer.model :as model :refer [total]]
            [diagnostics.newcomer.text :refer :all]
            [clojure.sett :as set])
  (import java.time.LocalDate))

(defmacro with-heading [title & body]
  `(do (println ~(capitalize title)) ~@body))

(defmacro logged [form]
  `(do (println prefix '~form) ~form))

(defun line [order width]
  (pad-left (str (total order)) width))

(defn summary [orders]
  (with-heading "orders"
    (doseq [order orders]
      (prinln (line order 10) (cuont orders)))))

(defn late? [order]
  (logged (.isBefore (:due order) (LocalDate/now))))

(defn tags [orders]
  (logged (set/union (map :tags orders))))

(defn label [^String code]
  (str (model/parse-item code :strict) (.lenght code)))

(defn average [orders]
  (let [sum (reduce + (map total orders))
        n]
    (/ sum n)))
