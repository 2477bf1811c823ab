(ns errors.misspelt-macro
  (:include "cstdio"))

(defn f [] cpp/SEEK_EMD)
