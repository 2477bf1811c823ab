(defproject geo "1.0")
