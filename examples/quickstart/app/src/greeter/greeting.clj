(ns greeter.greeting
  (:require [clojure.edn :as edn]
            [clojure.java.io :as io]))

(defn greetings []
  (edn/read-string (slurp (io/resource "greetings.edn"))))

(defn greet [language who]
  (str (get (greetings) language "Hello") ", " who "!"))
