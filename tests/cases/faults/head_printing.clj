(ns faults.head-printing
  "Printing lets go of a lazy seq that comes last in a vector or a list."
  (:require [clojure.java.io :as io]))

(defn lines []
  (map (fn [i] (.repeat "x" (+ 8000 (mod i 2)))) (range 8000)))

(defmacro print-away [form]
  `(with-open [sink# (io/writer "/dev/null")]
     (println '~form (try (binding [*out* sink#] (print ~form))
                          :printed
                          (catch OutOfMemoryError _# :out-of-memory)))))

(defn -main [& _]
  (print-away [:lines (lines)])
  (print-away (list :lines (lines)))
  (print-away [:report [:lines (lines)]]))
