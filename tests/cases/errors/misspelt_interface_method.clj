(ns errors.misspelt-interface-method)

(defn -main []
  (reify java.util.function.Function
    (aply [_ x] x)))
