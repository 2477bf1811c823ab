(ns geo.storage
  (:import (java.sql DriverManager Types)))

(defn side-type [] (int Types/DOUBLE))

(defn connect [url] (DriverManager/getConnection url))

(defn save [connection] (.prepareStatement connection "insert"))

(defn describe [shape] (.outline shape))

(defn label [^String text] (.noSuchMethod text))
