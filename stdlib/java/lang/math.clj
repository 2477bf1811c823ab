(ns java.lang.math
  "The members of Math and StrictMath that are not in C++."
  (:require [kiln.class :refer [extend-class]]))

(defn- multiply-longs ^long [^long a ^long b]
  (when-not (zero? (Math/unsignedMultiplyHigh a b)) (throw (ArithmeticException. "unsigned long overflow")))
  (unchecked-multiply a b))

(defn- multiply-ints ^long [^long a ^long b]
  (let [product (unchecked-multiply (bit-and a 0xFFFFFFFF) (bit-and b 0xFFFFFFFF))]
    (when-not (<= 0 product 0xFFFFFFFF) (throw (ArithmeticException. "unsigned integer overflow")))
    (unchecked-int product)))

(defn- power ^long [multiply ^long base ^long exponent]
  (when (neg? exponent) (throw (ArithmeticException. "negative exponent")))
  ;; Any base but 0 and 1 has overflowed after 64 steps.
  (reduce multiply 1 (repeat (min exponent 64) base)))

(defmacro ^:private extend-with-unsigned [class-name]
  (list* `extend-class class-name
         '[(^:static ^int unsignedMultiplyExact [^int a ^int b] (multiply-ints a b))
           (^:static ^long unsignedMultiplyExact [^long a ^int b] (multiply-longs a (bit-and b 0xFFFFFFFF)))
           (^:static ^long unsignedMultiplyExact [^long a ^long b] (multiply-longs a b))
           (^:static ^int unsignedPowExact [^int base ^int exponent] (power multiply-ints base exponent))
           (^:static ^long unsignedPowExact [^long base ^int exponent] (power multiply-longs base exponent))]))

(extend-with-unsigned Math)
(extend-with-unsigned StrictMath)
