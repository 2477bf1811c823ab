(ns errors.unsupported-overload)

(defn -main [& _]
  (println (try (.toString (java.io.ByteArrayOutputStream.) 0)
                (catch Exception _ :no-text))))
