(ns ir.regions
  "A `try` is a region, and both ways out of it share one `finally`.")

(defn attempt [f cleanup]
  (try
    (f)
    (catch ArithmeticException _ :failed)
    (finally (cleanup))))
