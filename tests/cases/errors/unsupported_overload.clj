(ns errors.unsupported-overload)

(defn -main [& _]
  (println (try (java.util.Date. "1 Jan 2020")
                (catch Exception _ :no-date))))
