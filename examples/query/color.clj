(ns query.color
  "As much of a class of the JDK as the program needs. Kiln has no java.awt."
  (:require [kiln.class :refer [defclass]]))

(defclass java.awt.Color [^int rgb]
  (new [_ ^int rgb])
  (^:static ^Color decode [^String text] (Color. (Integer/decode text)))

  (^int getRed [_] (bit-and (bit-shift-right rgb 16) 255))
  (^int getGreen [_] (bit-and (bit-shift-right rgb 8) 255))
  (^int getBlue [_] (bit-and rgb 255)))
