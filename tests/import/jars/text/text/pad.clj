(ns text.pad
  (:require [clojure.string :as str]))

(defn left [text width] (str (str/join (repeat (- width (count text)) ".")) text))
