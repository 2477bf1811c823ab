(ns app.optional
  (:require [app.probe :as probe]))

;; app.units is an indirect dependency, and app.absent is none at all.
(def found
  [(try (require 'app.units) true (catch java.io.FileNotFoundException _ false))
   (try (require 'app.absent) true (catch java.io.FileNotFoundException _ false))])

(defn -main [& _]
  (prn found probe/has-units?))
