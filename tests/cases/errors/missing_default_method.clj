(ns errors.missing-default-method)

(defn -main []
  (let [^java.util.function.IntUnaryOperator same (reify java.util.function.IntUnaryOperator (applyAsInt [_ x] x))]
    (.andThen same same)))
