(ns library.number-sizes
  "Numbers take other paths as they outgrow 53, 64 and 128 bits, so each operation meets every size."
  (:import (java.math MathContext RoundingMode)))

(def ^java.util.Random random (java.util.Random. 11))
(defn signed [x] (if (.nextBoolean random) x (-' x)))
(defn of-bits [bits] (signed (bigint (BigInteger. (int bits) random))))
(defn attempt [f & arguments] (try (apply f arguments) (catch Exception e (.getName (class e)))))
(defn show [id results] (println id (hash (mapv pr-str results))))
(defn near [^double x] [(Math/nextDown x) x (Math/nextUp x)])
(defn pairs [f items] (for [a items b items] (attempt f a b)))

(defn reals []
  (let [reals (vec (concat (mapcat #(near (Math/scalb 1.0 (int %))) (range -45 60))
                           (mapcat #(near (parse-double (str "1e" %))) (range -14 24))
                           (for [e (range -45 60) _ (range 4)] (signed (Math/scalb (.nextDouble random) (int e))))
                           (for [e (range 14) _ (range 9)] (/ (.nextInt random 99999) (Math/pow 10 e)))
                           (for [i (range 40)] (+ 1.125899906842624E15 (* 0.25 i)))
                           [0.0 -0.0 Double/MIN_VALUE Double/MAX_VALUE]))]
    (show :doubles reals)
    (show :floats (map unchecked-float reals))
    (show :as-decimals (map bigdec reals))
    (show :round-trip (map #(== % (double (bigdec %)) (parse-double (str %))) reals))))

(defn longs-as-text []
  (let [edges (for [e (range 20) step [-1 0 1] sign [1 -1]] (* sign (+ step (bigint (.pow BigInteger/TEN e)))))
        texts (concat (map str edges) ["9223372036854775807" "9223372036854775808" "-9223372036854775808"
                                       "-9223372036854775809" "+5" "+-5" "-" "" "-0" "007" "1 " "1.5" "-.5" "." "1.2.3"])]
    (show :longs (map #(let [x (parse-long %)] [x (str "x" x)]) texts))
    (show :parsed (for [text texts f [bigint bigdec parse-double]] (attempt f text)))))

(defn integers []
  (let [items (vec (concat (map of-bits [5 59 60 61 63 64 65 120 121 180 500 2500])
                           [0N 1N -1N (bigint Long/MIN_VALUE) (- (bigint Long/MIN_VALUE)) 1152921504606846976N]))]
    (doseq [[id f] [[:+ +] [:- -] [:* *] [:quot quot] [:rem rem] [:mod mod] [:gcd #(.gcd (biginteger %1) (biginteger %2))]]]
      (show id (pairs f (remove #{Long/MIN_VALUE} items))))
    (show :bytes (for [x items :let [bytes (.toByteArray (biginteger x))]] [(vec bytes) (BigInteger. bytes)]))
    (show :bits (for [x (concat items (map #(* % -18446744073709551616N) items)) bit [0 1 59 60 63 64 65 119 120 124 3000]]
                  (.testBit (biginteger x) (int bit))))
    (show :roots (for [x (concat items [3037000499 94906267 (of-bits 31) (of-bits 30)]) step [-1 0 1] y [(abs x) (*' x x)]]
                   (attempt #(.sqrt (biginteger %)) (+' y step))))
    (show :radix (for [x items radix [2 7 10 36] :let [text (.toString (biginteger x) (int radix))]]
                   [text (BigInteger. text (int radix))]))))

(defn mixed []
  (let [items [0 -3 (int 7) (short 2) 4611686018427387904 Long/MAX_VALUE -0.0 2.5 (float 1.5) 5N 1/6 -1/6 10/21
               (/ (of-bits 90) 360N) (clojure.lang.Ratio. (biginteger 6) (biginteger 4))]]
    (doseq [[id f] [[:+ +] [:- -] [:* *] [:+' +'] [:-' -'] [:*' *'] [:< <] [:== ==]]]
      (show id (pairs f items)))
    (show :ratios-as-doubles (for [a (range 1 64 3) b (range 2 64 5)] (double (/ (of-bits a) (inc (abs (of-bits b)))))))))

(defn decimals []
  (let [items (vec (concat (for [bits [4 30 54 62 63 70] scale [-2 0 3 19]] (BigDecimal. (biginteger (of-bits bits)) (int scale)))
                           [1M 8M 2.5M -0.50M 999.5M]))]
    (show :order (pairs compare items))
    (show :as-doubles (map double items))
    (doseq [^RoundingMode mode [RoundingMode/HALF_EVEN RoundingMode/FLOOR]]
      (show :scaled (for [^BigDecimal x items scale [-1 0 2]] (.setScale x (int scale) mode)))
      (doseq [digits [1 3 18 19] :let [context (MathContext. (int digits) mode)]]
        (show :divided (pairs #(.divide ^BigDecimal %1 ^BigDecimal %2 context) items))))))

(defn -main []
  (reals)
  (longs-as-text)
  (integers)
  (mixed)
  (decimals))
