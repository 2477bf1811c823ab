(ns geo.storage
  (:import (java.rmi Naming) (java.awt Font)))

(defn side-type [] (int Font/BOLD))

(defn connect [url] (Naming/lookup url))

(defn save [connection] (.rebindAll connection "shapes"))

(defn describe [shape] (.outline shape))

(defn label [^String text] (.noSuchMethod text))
