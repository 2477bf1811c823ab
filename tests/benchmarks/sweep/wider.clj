(ns sweep.wider
  "A second sweep, in a process of its own because its inputs are larger."
  (:require [sweep.families :as families]
            [sweep.harness :as harness]
            [sweep.host :as host]
            [sweep.numbers :as numbers]
            [sweep.strings :as strings]
            [sweep.threads :as threads]))

(defn -main [& names]
  (harness/main (concat families/all host/all numbers/all strings/all threads/all) names))
