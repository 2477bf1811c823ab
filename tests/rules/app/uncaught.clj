(ns app.uncaught)

(defn -main [& _]
  (println "Charging")
  (throw (ex-info "Card declined" {:order 42})))
