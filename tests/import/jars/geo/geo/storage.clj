(ns geo.storage
  (:import (java.rmi Naming) (java.awt Font)))

(defn side-type [] (int Font/BOLD))

(defn connect [url] (Naming/lookup url))

(defn save [connection] (.rebindAll connection "shapes"))

(defn describe [shape] (.outline shape))

(defn label [^String text] (.noSuchMethod text))

(defrecord Screen [name]
  Object
  (toString [_] (str (java.awt.Toolkit/getDefaultToolkit))))

(defrecord Printer [name]
  Object
  (toString [_] (str (java.awt.print.PrinterJob/getPrinterJob))))

(defmulti draw :kind)
(defmethod draw :square [_] (java.awt.Rectangle.))

(defmulti erase :kind)
(defmethod erase :square [_] (java.awt.Polygon.))

(defn show [shape] [(->Screen "main") (draw shape)])
