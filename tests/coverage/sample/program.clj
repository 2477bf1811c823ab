(ns sample.program
  (:require [sample.helpers :as helpers]))

(defn -main [& words] ; 2
  (when (empty? words) ; 2
    (System/exit 3)) ; 1
  (print (helpers/twice (count words)))) ; 1
