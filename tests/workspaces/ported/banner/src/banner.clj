(ns banner
  (:require [clojure.java.io :as io]
            [clojure.string :as str]))

(defn greet [name]
  (str (str/trim (slurp (io/resource (str "words/" "hello.txt")))) ", " name (slurp (io/resource "BUILD"))))
