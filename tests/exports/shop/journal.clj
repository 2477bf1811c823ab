(ns shop.journal
  (:require [clojure.java.io :as io]))

(def entries (atom [:journal]))

(defn ^:export history [] @entries)

(defn ^:export motto ^String []
  (slurp (io/resource "motto.txt")))

(defn ^:export leave-note! ^void [^String text]
  (.addShutdownHook (Runtime/getRuntime) (Thread. #(binding [*out* *err*] (print ", hook"))))
  (binding [*out* *err*] (print text)))
