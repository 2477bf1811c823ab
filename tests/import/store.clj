(ns import.store
  (:require [geo.storage :as storage]))

(definterface Outlined
  (outline []))

(defn -main []
  (println (storage/describe (reify Outlined (outline [_] "square"))))
  (try (java.net.Socket.)
       (catch NoClassDefFoundError _ (println "no socket")))
  (try (storage/connect "url")
       (catch NoClassDefFoundError _ (println "no database"))))
