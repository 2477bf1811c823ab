(ns faults.loading-again.slow)

(println "loading slow")
(defn three [] 3)
(def table (do (Thread/sleep 200) @(future [1 2 ((requiring-resolve 'faults.loading-again.slow/three))])))
(defn total [] (reduce + table))
