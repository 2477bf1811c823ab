(ns sweep.numbers
  (:require [sweep.data :refer :all]
            [sweep.harness :refer [operations]]))

(def ^:private mixed (vec (interleave numbers reals)))
(def ^:private integers (mapv #(Integer/valueOf (int %)) numbers))
(def ^:private wide (mapv #(unchecked-multiply (long %) -7046029254386353131) numbers))
(def ^:private long-texts (mapv str wide))
(def ^:private double-texts (mapv str reals))
(def ^:private prices (mapv #(BigDecimal/valueOf (long %) 2) numbers))
(def ^:private price-texts (mapv str prices))
(def ^:private fractions (mapv #(/ (inc %) 360) numbers))
(def ^:private medium (mapv #(*' % % 1000003) wide))
(def ^:private large (.pow (biginteger 7) n))
(def ^:private large-text (str large))

(def all
  (operations
    mixed-arithmetic (reduce + (map #(- (* %1 %2) %1) mixed (rest mixed)))
    mixed-order [(reduce max mixed) (count (filter true? (map < mixed (rest mixed))))]
    boxed-integers (reduce + (map #(quot (* %1 %2) (inc %1)) integers numbers))
    wide-longs (reduce bit-xor (map #(-' (quot %1 4) (quot %2 4)) wide (rest wide)))
    promoting (reduce +' (map #(*' % (inc' %)) numbers))
    print-longs [(mapv str numbers) (mapv str wide)]
    print-hex (mapv #(Long/toHexString %) wide)
    parse-longs (reduce bit-xor (map parse-long long-texts))
    parse-doubles (reduce + (map parse-double double-texts))
    fibonacci (loop [a 0N b 1N i 0] (if (< i n) (recur b (+ a b) (inc i)) a))
    big-medium (reduce + (map #(mod (* % %) 1000000007) medium))
    big-product (.bitLength (.multiply ^BigInteger large (.shiftLeft (.add ^BigInteger large BigInteger/ONE) 3)))
    big-quotient (quot (* large large) (inc large))
    big-digits (loop [x (bigint large) sum 0] (if (zero? x) sum (recur (quot x 1000) (+ sum (rem x 1000)))))
    big-parse (BigInteger. ^String large-text)
    print-big (mapv str medium)
    modular-power (.modPow (biginteger 3) (biginteger (medium 1)) (.setBit (.shiftRight ^BigInteger large 4600) 0))
    harmonic (reduce + (map / (range 1 300)))
    ratio-doubles (reduce + (map double fractions))
    ratio-order (reduce max fractions)
    decimal-rounding (reduce + (map #(.setScale ^BigDecimal (* % 1.075M) 2 java.math.RoundingMode/HALF_UP) prices))
    decimal-division (with-precision 10 (reduce + (map #(/ % 7M) prices)))
    decimal-text (mapv (comp str bigdec) price-texts)
    decimal-doubles (reduce + (map (comp double bigdec) reals))
    decimal-order (count (filter #(< 100M % 500.5M) prices))))
