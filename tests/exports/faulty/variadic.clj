(ns faulty.variadic)

(defn ^:export sum [& numbers] (apply + numbers))
