(ns diagnostics.missing-classes
  (:import (java.awt Color)
           (java.io Instant)
           (org.example Widget)))

(defrecord Point [x y])

(defn classes []
  [Color/RED (Color. 0 0 0)
   (Widget.)
   (Widget/create)
   (Instant/now)
   (Sprocket.)
   (diagnostics.missing-classes.Point. 1 2)])

(defn members [^String text]
  [(java.security.SecureRandom/getInstance "DRBG" nil "SUN")
   (.charAt text)
   (.quack text)
   (Color/getColor text)])

(defn read-or-nil [path]
  (try (slurp path) (catch java.io.FileNotFoundExeption _ nil)))
