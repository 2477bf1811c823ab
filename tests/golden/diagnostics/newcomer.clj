(ns diagnostics.newcomer
  (:require [diagnostics.newcomer.model :as model]
            [diagnostics.newcomer.report :as report]
            [diagnostics.newcomer.text :as text])
  (:import (org.joda.time DateTime)
           (diagnostics.newcomer.model Item Order)))

(require [clojure.pprint :as pp])

(def settings {:port (parse-long port) :started (DateTime.)})

(defmacro port-at-build-time []
  (:port settings))

(defn- window []
  (doto (javax.swing.JFrame. (text/pad-left "Shop" 10))
    (.setVisible true)))

(defn countdown [n]
  (if (pos? n)
    (println n)
    (recur (dec n))
    :done))

(defn -main [& args]
  (try
    (pp/pprint [(Order. 1 [(Item. "tea" 250)]) (DateTime/now) (port-at-build-time)])
    (report/summary (read-orders (first args)))
    (println (report/line (model/empty-order 1) 8) (Optional/empty) (Math/max 1 2 3))
    (catch IOException e
      (println (ex-mesage e) (read-orders nil)))))

(defn read-orders [path]
  (loop [i 0 sum 0]
    (if (< i limit) (recur (inc i) (+ sum 0.5)) (String/length path))))
