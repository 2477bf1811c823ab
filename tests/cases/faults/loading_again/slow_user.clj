(ns faults.loading-again.slow-user
  (:require [faults.loading-again.slow :as slow]))

(def doubled (* 2 (slow/total)))
(defn total [] doubled)
