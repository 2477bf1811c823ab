(ns library.number-operations
  "Every arithmetic function on every pair of awkward numbers, and exact numbers at random.
  A table of results is printed as its hash, to keep the expected output short."
  (:import (java.math MathContext RoundingMode) (java.util Random)))

(defn outcome [f args]
  (try
    (let [result (apply f args)]
      (str (pr-str result) ":" (some-> result class .getSimpleName)))
    (catch Exception e (.getSimpleName (class e)))))

(defn show-table [label f rows]
  (println label (count rows) (hash (mapv #(outcome f %) rows))))

(defmacro show-tables [rows & fs]
  `(let [~'rows ~rows] ~@(for [f fs] `(show-table ~(if (seq? f) (pr-str (last f)) (str f)) ~f ~'rows))))

(def samples
  [0 1 -1 7 -12 562949953421311 -562949953421312 562949953421312 Long/MAX_VALUE Long/MIN_VALUE
   (int 3) (int -2147483648) (short -300) (byte 5) 0N -7N (biginteger 12) 9223372036854775808N
   -123456789012345678901234567890N 1/2 -22/7 100000000000000000000/3 0.0 -0.0 2.5 -7.0 1e300
   4.9E-324 ##Inf ##-Inf ##NaN (float 0.1) (float -3) 0M 0.00M 2.50M -7M 1E+3M 1.23456789E-12M])

(defn generic []
  (show-tables (for [a samples b samples] [a b])
               + - * / +' -' *' quot rem mod min max < <= > >= == unchecked-add unchecked-subtract
               unchecked-multiply)
  ;; On the JVM a NaN is = to its own box, and Kiln's doubles have none.
  (show-tables (for [a samples b (remove NaN? samples)] [a b]) =)
  (show-tables (for [a samples b samples] [a b])
               bit-and bit-or bit-xor bit-and-not bit-shift-left bit-shift-right bit-set bit-clear
               bit-flip bit-test unsigned-bit-shift-right unchecked-add-int unchecked-multiply-int
               unchecked-divide-int unchecked-remainder-int)
  (show-tables (map vector (conj samples nil "1"))
               + - * / -' inc dec inc' dec' abs zero? pos? neg? even? odd? hash str num long int short
               byte char double float unchecked-long unchecked-int unchecked-short unchecked-byte
               unchecked-char unchecked-float unchecked-negate unchecked-inc unchecked-dec bigint
               biginteger bigdec rationalize numerator NaN? infinite? number? integer? int? pos-int?
               nat-int? neg-int? float? rational? (fn [x] (.hashCode ^Object x)))
  (with-precision 4 :rounding HALF_EVEN
    (show-tables (for [a samples b (filter decimal? samples)] [a b]) + - * / quot rem mod <)))

(defn random-integer [^Random random]
  (let [magnitude (BigInteger. (int (nth [3 20 62 63 64 65 120 400] (.nextInt random 8))) random)]
    (if (.nextBoolean random) magnitude (.negate magnitude))))

(defn random-decimal [^Random random]
  (let [digits (if (.nextBoolean random) (random-integer random) (biginteger (* 25 (.nextInt random 9))))]
    (BigDecimal. ^BigInteger digits (int (- (.nextInt random 16) 5)))))

(defn random-context [^Random random]
  (MathContext. (.nextInt random 12) (RoundingMode/valueOf (.nextInt random 8))))

(defn rows-of [seed & generators]
  (let [random (Random. (long seed))]
    (vec (repeatedly 300 (fn [] (mapv #(% random) generators))))))

(defn small [^Random random] (- (.nextInt random 90) 20))

(defn big-integers []
  (show-tables (rows-of 1 random-integer random-integer)
               BigInteger/.add BigInteger/.subtract BigInteger/.multiply BigInteger/.divide
               BigInteger/.remainder BigInteger/.mod BigInteger/.gcd BigInteger/.and BigInteger/.or
               BigInteger/.xor BigInteger/.andNot BigInteger/.modInverse BigInteger/.min compare
               (fn [a b] (double (/ a b))))
  (show-tables (rows-of 2 random-integer small)
               BigInteger/.shiftLeft BigInteger/.shiftRight BigInteger/.pow BigInteger/.testBit
               BigInteger/.flipBit BigInteger/.isProbablePrime (fn [a radix] (.toString a radix)))
  (show-tables (rows-of 3 random-integer)
               BigInteger/.bitLength BigInteger/.bitCount BigInteger/.getLowestSetBit BigInteger/.sqrt
               BigInteger/.not BigInteger/.intValueExact double unchecked-float hash
               (fn [a] (vec (.toByteArray a))) (fn [a] (BigInteger. (.toByteArray a))))
  (show-tables (rows-of 4 random-integer random-integer random-integer) BigInteger/.modPow))

(defn big-decimals []
  (show-tables (rows-of 5 random-decimal random-decimal) + - * / quot rem compare)
  (show-tables (rows-of 6 random-decimal random-decimal random-context)
               (fn [a b c] (.add a b c)) (fn [a b c] (.multiply a b c)) (fn [a b c] (.divide a b c))
               (fn [a b c] (.divideToIntegralValue a b c)) (fn [a b c] (.remainder a b c))
               (fn [a b c] (.divide a b 3 (.getRoundingMode c))))
  (show-tables (rows-of 7 random-decimal small random-context)
               (fn [a n c] (.setScale a n (.getRoundingMode c))) (fn [a n c] (.pow a n c))
               (fn [a _ c] (.sqrt a c)) (fn [a n _] (.movePointLeft a n)))
  (show-tables (rows-of 8 random-decimal)
               BigDecimal/.toPlainString BigDecimal/.toEngineeringString BigDecimal/.precision
               BigDecimal/.stripTrailingZeros BigDecimal/.longValueExact double hash rationalize))

(defn random-double [^Random random]
  (case (.nextInt random 3)
    0 (Double/longBitsToDouble (.nextLong random))
    1 (/ (- (.nextInt random 4000) 2000) 8.0)
    2 (* (.nextDouble random) (Math/pow 10 (- (.nextInt random 14) 6)))))

(defn random-long [^Random random] (bit-shift-right (.nextLong random) (.nextInt random 64)))

(defn doubles-and-longs []
  (show-tables (rows-of 9 random-double)
               str unchecked-float bigdec Math/rint Double/toHexString (fn [x] (BigDecimal. (double x)))
               (fn [x] (Math/round (double x))) (fn [x] (Math/ulp (double x)))
               (fn [x] (Math/getExponent (double x))) (fn [x] (format "%.3f|%,14.1f|%e|%.4g|%.3a" x x x x x)))
  (show-tables (rows-of 10 random-long)
               Long/toHexString Long/reverse Long/reverseBytes Long/highestOneBit Long/lowestOneBit
               Long/numberOfLeadingZeros Long/numberOfTrailingZeros Long/bitCount
               (fn [n] (Integer/reverse (unchecked-int n))) (fn [n] (Integer/toOctalString (unchecked-int n)))
               (fn [n] (Integer/rotateLeft (unchecked-int n) 37)) (fn [n] (Integer/highestOneBit (unchecked-int n))))
  (show-tables (rows-of 11 random-long random-long)
               Long/compareUnsigned Long/divideUnsigned Long/remainderUnsigned Math/multiplyHigh
               (fn [a b] (Math/floorDiv (long a) (long b))) (fn [a b] (Math/floorMod (long a) (long b)))))

(defn -main [& _]
  (generic)
  (big-integers)
  (big-decimals)
  (doubles-and-longs))
