(ns app.units)

(println "loading app.units")

(defn suffix []
  " cm")

(defn centimetres [metres]
  (* 100 metres))

(defmacro with-suffix [form]
  `(str ~form (suffix)))
