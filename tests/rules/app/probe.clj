(ns app.probe)

;; This library has no dependencies, but a program may have app.units from elsewhere.
(def has-units? (try (require 'app.units) true (catch java.io.FileNotFoundException _ false)))
