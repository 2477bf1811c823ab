(ns import.store
  (:require [geo.storage :as storage]))

(definterface Outlined
  (outline []))

(defn -main []
  (println (storage/describe (reify Outlined (outline [_] "square"))))
  (try (java.awt.Robot.)
       (catch NoClassDefFoundError _ (println "no robot")))
  (try (storage/connect "url")
       (catch NoClassDefFoundError _ (println "no registry")))
  (when (System/getenv "DISPLAY") (storage/show {:kind :square})))
