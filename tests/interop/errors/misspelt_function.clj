(ns errors.misspelt-function
  (:include "cstring"))

(defn f [] (cpp/strlne "a"))
