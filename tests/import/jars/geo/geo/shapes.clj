(ns geo.shapes
  (:require [clojure.java.io :as io]
            [geo.units :as units]
            [text.pad :as pad]))

(load "shapes_area")

(def fast?
  (try (require 'geo.fast) true
       (catch java.io.FileNotFoundException _ false)))

(def native?
  (try (require 'geo.absent) true
       (catch java.io.FileNotFoundException _ false)))

(defmacro defsquare [name side]
  `(def ~name {:side (units/metres ~side) :label ~(pad/left (str name) 8)}))

(defmacro built-in-colours []
  (read-string (slurp (io/resource "geo/colours.edn"))))

(defn template [] (slurp (io/resource "geo/template.clj")))

(defn plot [shape] ((requiring-resolve 'geo.plot/plot) shape))

(defn fail [] (throw (ex-info "flat" {})))

;; Kiln has its own core.async, but only for a program that has the library's jar.
(def async?
  (try (require 'clojure.core.async) true
       (catch java.io.FileNotFoundException _ false)))
