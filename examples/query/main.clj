(ns query.main
  "Prints the parameters of each query string among its arguments, with a color as its red, green and blue."
  (:require [ring.util.codec :as codec])
  (:import (java.awt Color)))

(defn- channels [text]
  (let [color (Color/decode text)]
    [(.getRed color) (.getGreen color) (.getBlue color)]))

(defn -main [& queries]
  (doseq [parameters (map codec/form-decode queries)]
    (prn (cond-> parameters (get parameters "color") (update "color" channels)))))
