(ns errors.missing-default-method)

(defn -main []
  (let [^java.util.function.Function same (reify java.util.function.Function (apply [_ x] x))]
    (.andThen same same)))
