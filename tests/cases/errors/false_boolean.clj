(ns errors.false-boolean)

(defn -main [& _]
  (println (if (Boolean. false) :on-the-jvm :here)))
