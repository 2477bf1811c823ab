(ns diagnostics.macro-throws)

(defmacro defport [name number]
  (when-not (< 0 number 65536)
    (throw (ex-info "a port is between 1 and 65535" {:number number})))
  `(def ~name ~number))

(defport admin 80808)
