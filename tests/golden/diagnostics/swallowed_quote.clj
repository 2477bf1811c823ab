(ns diagnostics.swallowed-quote)

(defn -main []
  (println "starting)
  (println "finished"))
