(ns faults.strict-math
  "Results that the JVM fixes to the last bit, as one digest for each function over seeded inputs."
  (:import (java.util Random)))

(def edges
  (let [sizes [0.0 Double/MIN_VALUE 1e-310 Double/MIN_NORMAL 1e-20 1e-9 0.25 0.5 0.975 0.9999999 1.0 1.0000001 1.5 2.0 3.0
               (/ Math/PI 4) (/ Math/PI 2) Math/PI 10.0 22.0 27.0 709.78 710.4 745.0 1024.0 1075.0 3e9 1e22
               Double/MAX_VALUE ##Inf ##NaN]]
    (concat sizes (map - sizes))))

(defn samples [seed n]
  (let [random (Random. seed)]
    (vec (for [_ (range n)]
           (Math/scalb (- (.nextDouble random) 0.5)
                       (int (case (.nextInt random 4)
                              0 1
                              1 (.nextInt random 12)
                              2 (- (.nextInt random 80) 40)
                              3 (- (.nextInt random 2100) 1075))))))))

(defn digest [numbers]
  (reduce #(unchecked-add (unchecked-multiply 1000003 (long %1)) (Double/doubleToLongBits %2)) 0 numbers))

(defmacro by-name [arity & methods]
  (let [parameters (vec (repeatedly arity gensym))]
    (vec (for [method methods]
           [(str method) `(fn ~parameters (~method ~@(for [p parameters] `(double ~p))))]))))

(def unary
  (by-name 1 StrictMath/exp StrictMath/expm1 StrictMath/log StrictMath/log10 StrictMath/log1p StrictMath/sinh
           StrictMath/cosh StrictMath/tanh StrictMath/cbrt StrictMath/sin StrictMath/cos StrictMath/tan
           StrictMath/asin StrictMath/acos StrictMath/atan Math/acos))

(def binary (by-name 2 StrictMath/pow StrictMath/hypot StrictMath/atan2))

(defn -main []
  (let [xs (samples 1 400)
        ys (samples 2 400)]
    (doseq [[name f] unary]
      (println name (digest (map f edges)) (digest (map f xs))))
    (doseq [[name f] binary]
      (println name (digest (for [x edges, y (take-nth 3 edges)] (f x y))) (digest (map f xs ys)))))
  (let [random (Random. 3)]
    (println "nextGaussian" (digest (repeatedly 400 #(.nextGaussian random)))))
  (println "overloads" (Math/fma (float 0.1) (float 0.2) (float 0.3)) (Math/ceilDiv Integer/MIN_VALUE (int -1))
           (try (Math/absExact Integer/MIN_VALUE) (catch ArithmeticException _ :overflow)))
  (doseq [[high low] [[76 60] [130 60] [200 120] [64 63]]
          :let [modulus (.subtract (.shiftLeft BigInteger/ONE high) (.shiftLeft BigInteger/ONE low))]]
    (println "modPow" (for [base [24 7 -3]] (.modPow (biginteger base) (biginteger 12345678901234567N) modulus)))))
