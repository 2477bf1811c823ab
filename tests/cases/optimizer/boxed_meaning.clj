(ns optimizer.boxed-meaning
  "Arithmetic that is boxed in the source keeps that meaning once its types are inferred.")

(defn opaque [x] (first (shuffle [x])))

(defmacro show [& forms]
  `(prn ~@(for [form forms]
            `(try ~form (catch ArithmeticException _# :overflow)))))

(defn minus [a b] (- a b))

(defn subtraction [^long least ^long zero ^double minus-zero]
  (show (minus -1 least) (- -1 least) (minus 1.5 least) (- 1.5 least) (minus least zero) (minus least 1))
  (show (minus minus-zero zero) (- minus-zero zero) (minus minus-zero 0) (minus minus-zero 0.0) (minus zero 0.0))
  (show (minus 1.5 (opaque least)) (minus minus-zero (opaque 0)) (minus minus-zero (opaque 0N))
        (minus minus-zero (opaque 0.0)) (minus 2.0 (opaque 1/2)) (minus minus-zero (float 0))))

(defn extremes [items]
  (prn (map class [(max (opaque 1) (count items)) (min (count items) (opaque 9)) (max 0.5 (count items))
                   (max (opaque 1) (opaque (count items))) (max (short 7) (opaque 1))])))

(defn -main [& _]
  (subtraction (opaque Long/MIN_VALUE) (opaque 0) (opaque -0.0))
  (extremes [:a :b :c]))
