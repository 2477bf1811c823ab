(ns errors.surplus-constructor)

(defn -main [& _]
  (throw (ArithmeticException. "too large" (Exception. "the cause"))))
